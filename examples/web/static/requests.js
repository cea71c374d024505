// One job at a time. A new one drops the last, so a slow answer never blocks a button.

import { send } from "backend";
import { notify, setBusy } from "./page.js";

class Refusal extends Error {}

let current = null;

// Calls work(ask), where ask(action, fields) gives Python's answer. If it fails, offers a retry.
// That offer goes with its job, or it would act on a game that has since moved on.
export async function run(work) {
  current?.abort();
  const job = (current = new AbortController());
  notify();
  setBusy(true);
  try {
    await work((action, fields, delay) => ask(action, fields, delay, job.signal));
  } catch (error) {
    if (job.signal.aborted) return;
    dispatchEvent(new Event("failure"));
    if (error instanceof Refusal) notify(error.message);
    else notify(error.message, "Try again", () => run(work));
  } finally {
    if (current === job) setBusy(false);
  }
}

// The answer is held back until `delay` milliseconds have passed.
async function ask(action, fields, delay, signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, delay));
  const [answer] = await Promise.all([send(action, fields), delay && pause]);
  signal.throwIfAborted();
  if (answer.error) throw new Refusal(`${answer.error[0].toUpperCase()}${answer.error.slice(1)}.`);
  return answer;
}
