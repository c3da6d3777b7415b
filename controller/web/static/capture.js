// An AudioWorklet: hands the microphone over in chunks of 40 ms, as 16-bit samples.
const CHUNK = 640;

registerProcessor("capture", class extends AudioWorkletProcessor {
  chunk = new Int16Array(CHUNK);
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.chunk[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled < CHUNK) continue;
      this.port.postMessage(this.chunk.slice());
      this.filled = 0;
    }
    return true;
  }
});
