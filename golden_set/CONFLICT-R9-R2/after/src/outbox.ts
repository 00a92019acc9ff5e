export function queueMessage(text: string, outbox: string[]): void {
  if (text.length > 3500) {
    throw new RangeError("the message is too long to send");
  }
  outbox.push(text.trim());
}
