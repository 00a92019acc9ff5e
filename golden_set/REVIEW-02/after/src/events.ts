export interface CallFinished {
  ok: boolean;
  elapsedMs: number;
}

export interface RuntimeEvents {
  callFinished: CallFinished;
}

type Listener<Payload> = (payload: Payload) => void;

export class Emitter<Events> {
  private listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const current = this.listeners[name] ?? [];
    this.listeners[name] = [...current, listener];
    return () => this.off(name, listener);
  }

  once<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const stop = this.on(name, (payload) => {
      stop();
      listener(payload);
    });
    return stop;
  }

  off<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): void {
    const current = this.listeners[name] ?? [];
    this.listeners[name] = current.filter((other) => other !== listener);
  }

  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(payload);
      } catch (error) {
        console.error(`a listener for ${String(name)} failed`, error);
      }
    }
  }
}

export const runtimeEvents = new Emitter<RuntimeEvents>();
