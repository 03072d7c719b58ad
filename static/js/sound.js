// Cards, crowd and bell, made by the browser so that nothing is downloaded, and the announcer's voice.

const speech = window.speechSynthesis;
const saidOnce = new Set();
let audio, hiss;
let on = false;

// Plays a source through a volume that rises to its peak and dies away. Times are in seconds.
function swell(source, output, { at = 0, rise = 0.003, length, volume }) {
  const start = audio.currentTime + at;
  const level = audio.createGain();
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + rise);
  level.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

// Hiss, narrowed to a pitch that slides from one frequency to another.
function noise(from, to, sharpness, shape) {
  const source = Object.assign(audio.createBufferSource(), { buffer: hiss, loop: true });
  const filter = Object.assign(audio.createBiquadFilter(), { type: "bandpass" });
  const start = audio.currentTime + (shape.at ?? 0);
  filter.Q.value = sharpness;
  filter.frequency.setValueAtTime(from, start);
  filter.frequency.exponentialRampToValueAtTime(to, start + shape.length / 2);
  swell(source, source.connect(filter), shape);
}

const repeat = (times, make) => Array.from({ length: times }, (_, n) => make(n));

// A bell's overtones are not whole multiples of its note.
function bell(strikes) {
  repeat(strikes, (n) => [1, 2.02, 2.76, 4.07].forEach((overtone) => {
    const tone = audio.createOscillator();
    tone.frequency.value = 880 * overtone;
    swell(tone, tone, { at: n * 0.24, length: 1.8 / Math.sqrt(overtone), volume: 0.14 / overtone });
  }));
}

// A crowd's "ah" is two bands of noise, as a voice's is, with claps scattered over it.
function cheer(length, volume) {
  for (const pitch of [750, 1250]) noise(pitch * 0.8, pitch * 1.1, 2.5, { at: 0.25, rise: length / 6, length, volume });
  repeat(length * 14, () => noise(1800, 1500, 1, { at: 0.4 + (Math.random() * length) / 2, length: 0.05, volume: volume * 0.4 }));
}

function groan(volume) {
  for (const pitch of [480, 850]) noise(pitch, pitch * 0.6, 5, { at: 0.2, rise: 0.25, length: 2.4, volume });
}

const bite = () => repeat(3, (n) => noise(900 - 120 * n, 300, 1.5, { at: 0.25 + 0.17 * n, length: 0.13, volume: 0.6 }));
const drumRoll = () => repeat(22, (n) => noise(260, 200, 1, { at: 0.2 + n * 0.05, length: 0.09, volume: 0.3 + n * 0.03 }));

// Most are named for the kinds of moment.
const SOUNDS = {
  card: () => noise(2200, 5200, 0.8, { rise: 0.015, length: 0.11, volume: 0.4 }),
  bite,
  feast: () => (bite(), cheer(1.5, 0.25)),
  start: () => bell(1),
  event: () => noise(500, 1400, 4, { rise: 0.3, length: 1.2, volume: 0.8 }),
  luck: () => cheer(2.5, 0.5),
  trouble: () => groan(1.2),
  push: drumRoll,
  pushed: () => cheer(2.5, 0.55),
  spent: () => groan(0.5),
  lead: () => cheer(4, 0.75),
  record: () => (bell(2), cheer(5, 0.85)),
  "eat-off": () => (bell(2), drumRoll()),
  win: () => (bell(3), cheer(8, 0.9)),
};

export const isOn = () => on;
export const isSpeaking = () => on && Boolean(speech?.speaking);
export const hush = () => on && speech?.cancel();

export function play(name) {
  if (!on) return;
  audio.resume(); // A phone suspends it for a call or a locked screen.
  SOUNDS[name]?.();
}

// The announcer never falls behind the cards: a line that finds the voice busy is left out, unless it is urgent.
export function say(lines, isUrgent) {
  if (!on || !speech || !lines.length || (speech.speaking && !isUrgent)) return;
  // A voice that is not on the device would send the league's words to its maker.
  const voices = speech.getVoices();
  const usable = voices.filter((voice) => voice.localService && voice.lang.startsWith("en"));
  if (voices.length && !usable.length) return;
  const voice = usable.find((each) => each.default) ?? usable.find((each) => /Daniel|Samantha/.test(each.name)) ?? usable[0];
  speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(lines.join(" ")), { lang: "en", rate: 1.15 }, voice && { voice }));
}

export function sayOnce(line) {
  if (!on || saidOnce.has(line)) return;
  saidOnce.add(line);
  say([line]);
}

// Call it from a tap, since browsers let a page start to make sound only then.
export function toggle() {
  hush();
  on = !on;
  if (!audio) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, 2 * audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, n, samples) => (samples[n] = 2 * Math.random() - 1));
  }
  if (!on) audio.suspend();
  play("start");
  say(["Sound on."]);
  return on;
}
