// Keeps countdowns ticking, and puts times in the local zone when the server did not know it.

const two = (number) => String(number).padStart(2, "0");

export function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function tick() {
  for (const element of document.querySelectorAll("time[data-countdown]")) {
    const left = Math.max(0, Math.ceil((Date.parse(element.dateTime) - Date.now()) / 1000));
    const days = Math.floor(left / 86_400);
    const [hours, minutes] = [Math.floor(left / 3600) % 24, Math.floor(left / 60) % 60];
    element.textContent = days ? `${days} d ${hours} h ${minutes} min` : clock(left);
  }
}

tick();
setInterval(tick, 500);

for (const element of document.querySelectorAll("time[data-localise]")) {
  const moment = new Date(element.dateTime);
  element.textContent = moment.toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
}
