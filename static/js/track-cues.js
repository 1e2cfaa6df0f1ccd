// Speaks the server's cues: at once when something has happened, and otherwise now and then.

const QUIET_MS = 8_000;
const REMINDER_MS = 60_000;

export class Cues {
  constructor(toggle) {
    this.toggle = toggle;
    this.spokenAt = 0;
    this.topic = null;
    toggle.checked = localStorage.getItem("track:silent") === null;
    toggle.addEventListener("change", () => {
      if (toggle.checked) localStorage.removeItem("track:silent");
      else localStorage.setItem("track:silent", "yes");
      this.say("Spoken cues are on.");
    });
  }

  say(text) {
    if (!this.toggle.checked || !window.speechSynthesis) return;
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = "en";
    speechSynthesis.speak(utterance);
  }

  offer({ topic, text, urgent }) {
    const silence = Date.now() - this.spokenAt;
    const due = topic === this.topic ? silence > REMINDER_MS : urgent || silence > QUIET_MS;
    if (!text || !due) return;
    this.say(text);
    this.topic = topic;
    this.spokenAt = Date.now();
  }
}
