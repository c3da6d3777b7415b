// The page's only line to the table: docs/web.md.

const RETRY_MS = 700;
const query = new URLSearchParams(location.search).has("watch") ? "?watch" : "";

export async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}${query}`, post);
  const answer = await response.json();
  if (!response.ok) throw answer;
  return answer;
}

export class Link {
  // `listeners` has a function for each type of message, and `connected`.
  constructor(listeners) {
    this.listeners = listeners;
    this.connect();
  }

  connect() {
    this.socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/api/socket${query}`);
    this.socket.onopen = () => this.listeners.connected(true);
    this.socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.listeners[message.type]?.(message);
    };
    this.socket.onclose = () => {
      this.listeners.connected(false);
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  // A socket keeps the rights that it was opened with, so signing in needs a new one.
  renew() {
    this.socket.onclose = null;
    this.socket.close();
    this.connect();
  }

  send(action) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(action instanceof Int16Array ? action : JSON.stringify(action));
  }
}
