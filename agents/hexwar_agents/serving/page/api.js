// The public HTTP API.
import { recall } from "./storage.js";

async function call(method, path, message) {
  const token = recall("token");
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  let response, reply;
  try {
    response = await fetch(`v1${path}`, { method, headers, body: message && JSON.stringify(message) });
    reply = await response.json();
  } catch {
    throw new Error("The server does not answer. Is `hexwar play` still running?");
  }
  if (!response.ok) throw Object.assign(new Error(reply.error.message), { code: reply.error.code });
  return reply;
}

export const get = (path) => call("GET", path);
export const post = (path, message = {}) => call("POST", path, message);
export const remove = (path) => call("DELETE", path);
