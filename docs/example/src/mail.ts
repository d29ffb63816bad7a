export class Mail {
  verify(address: string) {
    return address.includes("@");
  }
}
