export function queueMessage(text: string, outbox: string[]): void {
  outbox.push(text.trim());
}
