// This runs before the page does, and notes what the page gets up to. It changes nothing.

/* global window, Worker, requestAnimationFrame, cancelAnimationFrame */
/* global addEventListener, reportError */

const probe = (window.probe = { messages: 0, frames: 0, awaitedFrames: new Set() });

window.Worker = class extends Worker {
  constructor(...parameters) {
    super(...parameters);
    Object.assign(probe, { sent: 0, update: null });
    this.addEventListener("message", ({ data }) => {
      probe.messages += 1;
      probe.update = data.update ?? probe.update;
      probe.sources = data.update?.changes?.facts?.sources ?? probe.sources;
    });
  }

  postMessage(message) {
    if (message.type === "request") probe.sent += 1;
    super.postMessage(message);
  }
};

const requestFrame = requestAnimationFrame.bind(window);
const cancelFrame = cancelAnimationFrame.bind(window);
window.requestAnimationFrame = (draw) => {
  const request = requestFrame((now) => {
    probe.frames += 1;
    probe.awaitedFrames.delete(request);
    draw(now);
  });
  probe.awaitedFrames.add(request);
  return request;
};
window.cancelAnimationFrame = (request) => {
  probe.awaitedFrames.delete(request);
  cancelFrame(request);
};

probe.nextFrame = () => new Promise(requestFrame);
probe.hasAnswered = () => probe.update?.received === probe.sent;
probe.isAtRest = () => probe.hasAnswered() && probe.update.delay === null;
probe.isStill = () => probe.isAtRest() && probe.awaitedFrames.size === 0;

addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
  reportError(new Error(`${blockedURI} is against the policy's ${violatedDirective}`));
});
