export interface Session {
  user: string;
  expires: number;
}

export class Sessions {
  #byToken = new Map<string, Session>();

  find(token: string): Session | undefined {
    return this.#byToken.get(token);
  }
}
