// Keeps the phones in step with the server, and sends it what people do.

import { fillLabels, labels, language } from "./labels.js";
import { Phone } from "./phone.js";
import { tickRelativeTimes } from "./times.js";

const SCENE = `/scene/${language}`;
const find = (name) => document.querySelector(`[data-${name}]`);
const phones = new Map();
let botName;
let everyone = [];
let current = "group";

async function send(action) {
  try {
    const response = await fetch(SCENE, { method: "POST", body: JSON.stringify(action) });
    return response.ok ? await response.json() : {};
  } catch {
    return { unanswered: true };
  }
}

const actions = {
  say(phone, text) {
    const query = text.match(new RegExp(`^@${botName}\\b(.*)$`, "i"));
    if (query) actions.query(phone, query[1].trim());
    else send({ do: "say", person: phone.person, chat: phone.key, text });
  },

  async query(phone, text) {
    const { person, key: chat } = phone;
    const { titles = [] } = await send({ do: "query", person, text });
    phone.choose(`@${botName} ${text}`, titles, (title) => send({ do: "post", person, chat, text, title }));
  },

  // Telegram asks for a chat. Here it is that of two friends.
  async pickChat() {
    await send({ do: "friends" });
    while (!phones.has("friends")) await new Promise(requestAnimationFrame);
    actions.show("friends");
    actions.query(phones.get("friends"), "");
  },

  start(phone) {
    send({ do: "start", person: phone.person });
  },

  async tap(phone, button) {
    const { person, key: chat } = phone;
    const message = Number(button.closest("[data-message]").dataset.message);
    phone.toast("");
    button.ariaBusy = "true";
    const answer = await send({ do: "tap", person, chat, message, data: button.dataset.callback });
    button.ariaBusy = null;
    if (answer.unanswered) phone.toast(labels.unanswered);
    else if (answer.url) actions.open(phone, answer.url, person);
    else if (answer.text && answer.alert) phone.alert(answer.text);
    else if (answer.text) phone.toast(answer.text);
  },

  setLanguage(phone, code) {
    send({ do: "language", person: phone.person, code });
  },

  // Telegram asks which chat to send the link to. Here, whoever is chosen follows it at once.
  share(phone, url) {
    const others = everyone.filter((name) => name !== phone.person);
    phone.choose(labels.shareWith, others, (name) => actions.open(phone, url, name));
  },

  open(phone, url, person = phone.person) {
    const share = url.match(/^https:\/\/t\.me\/share\/url(\?.*)$/i);
    if (share) return actions.share(phone, new URLSearchParams(share[1]).get("url") ?? "");
    const link = url.match(new RegExp(`^(?:https?://)?t\\.me/${botName}/?(\\?.*)?$`, "i"));
    if (!link) {
      if (/^https?:/i.test(url)) window.open(url, "_blank", "noopener,noreferrer");
    } else {
      send({ do: "open", person, url });
      actions.show(new URLSearchParams(link[1]).has("startgroup") ? "group" : person);
    }
  },

  show(key) {
    markCurrent(key);
    const { node } = phones.get(current);
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
    node.focus({ preventScroll: true });
  },
};

function markCurrent(key) {
  current = phones.has(key) ? key : "group";
  for (const phone of phones.values()) {
    phone.node.toggleAttribute("data-current", phone.key === current);
    phone.tab.ariaCurrent = String(phone.key === current);
  }
}

function draw({ bot, people, languages, server, chats }) {
  botName = bot;
  everyone = people;
  find("server").value = server;
  find("people").value = people.length;
  for (const [key, phone] of phones) {
    if (chats.some((chat) => chat.key === key)) continue;
    phone.node.remove();
    phone.tab.remove();
    phones.delete(key);
  }
  for (const chat of chats) {
    if (!phones.has(chat.key)) addPhone(new Phone(chat, languages, actions));
    phones.get(chat.key).update(chat, chat.key === "friends" ? people.slice(0, 2) : people);
  }
  markCurrent(current);
}

function addPhone(phone) {
  phones.set(phone.key, phone);
  find("tabs").append(phone.tab);
  if (phone.key === "group") find("phones").prepend(phone.node);
  else if (phone.isGroup) find("privates").prepend(phone.node);
  else find("privates").append(phone.node);
}

document.documentElement.lang = language;
document.title = `${labels.title} · demo`;
fillLabels(document);
find("language").value = language;
find("language").onchange = ({ target }) => location.replace(`/?language=${target.value}`);
find("people").onchange = ({ target }) => send({ do: "resize", count: Number(target.value) });
find("server").onchange = ({ target }) => send({ do: "server", support: target.value });
setInterval(tickRelativeTimes, 1000);

const socket = new WebSocket(`ws://${location.host}${SCENE}`);
socket.onmessage = ({ data }) => draw(JSON.parse(data));
socket.onclose = () => (find("offline").hidden = false);
