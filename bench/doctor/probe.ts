// Loaded before the measured program, to print what it used. A collection now and then shows what is really kept.
let live = 0;
let ownMs = 0;
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

setInterval(() => {
  const began = cpuMs();
  globalThis.gc?.();
  live = Math.max(live, process.memoryUsage().heapUsed);
  ownMs += cpuMs() - began;
}, 250).unref();

process.on("exit", () => {
  console.error(JSON.stringify({ ms: cpuMs() - ownMs, peak: process.resourceUsage().maxRSS * 1024, live }));
});
