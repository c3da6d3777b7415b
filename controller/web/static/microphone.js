// Sends this browser's microphone to the table's listener.

let open = null;

export const microphoneIsOn = () => open !== null;

export async function toggleMicrophone(send) {
  if (open) {
    open.stream.getTracks().forEach((track) => track.stop());
    open.audio.close();
    open = null;
    return;
  }
  // A browser's own cleaning changes a sound from one time to the next, and would take a slurp for noise.
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, noiseSuppression: false, autoGainControl: false, echoCancellation: false } });
  const audio = new AudioContext({ sampleRate: 16000 });
  open = { stream, audio };
  await audio.audioWorklet.addModule("/static/capture.js");
  const capture = new AudioWorkletNode(audio, "capture", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
  capture.port.onmessage = ({ data }) => send(data);
  audio.createMediaStreamSource(stream).connect(capture);
}
