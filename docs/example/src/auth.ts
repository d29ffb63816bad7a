import { Sessions } from "./sessions";

export class Auth {
  sessions = new Sessions();

  /** Gives the user that a token belongs to. */
  verify(token: string) {
    const session = this.sessions.find(token);
    return session?.user;
  }
}
