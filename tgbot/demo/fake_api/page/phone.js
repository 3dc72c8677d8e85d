// One chat, drawn as a phone, and its tab.

import { fillLabels, labels, language, localeOf } from "./labels.js";
import { element, renderMessage } from "./messages.js";

const TOAST_MILLISECONDS = 4000;

export class Phone {
  #drawn = new Map(); // message id -> { node, edits }
  #unread = new Set();
  #editedUnseen = false;
  #inView = false;
  #following = true; // whether the list sticks to its newest message
  #toastTimer;
  #alertOpener;
  #messages = []; // with those that only another person sees
  #menu;
  #locale; // of the dates

  constructor(chat, languages, actions) {
    this.key = chat.key;
    this.isGroup = chat.key === "group" || chat.key === "friends";
    this.node = document.querySelector("#phone").content.firstElementChild.cloneNode(true);
    this.list = this.#find("[data-messages]");
    const name = chat.key === "group" ? labels.group : chat.title;
    const badge = element("span", { class: "badge" });
    this.tab = element("button", { type: "button", "data-tab": this.key }, name, badge);
    this.#describe(chat, languages);
    this.#listen(actions);
  }

  get person() {
    return this.isGroup ? this.#find("[data-actor]").value : this.key;
  }

  update(chat, people) {
    const choice = this.#find("[data-actor]");
    if (choice && choice.length !== people.length) {
      const chosen = choice.value;
      choice.replaceChildren(...people.map((name) => new Option(name, name, false, name === chosen)));
    }
    if (!this.isGroup) this.#find("[data-app-language]").value = chat.language;
    const menu = this.#find("datalist");
    const commands = Object.entries(chat.commands);
    if (this.#menu !== JSON.stringify(commands)) {
      this.#menu = JSON.stringify(commands);
      menu.replaceChildren(...commands.map(([name, about]) => new Option(about, `/${name}`)));
    }
    const start = this.#find("[data-start]");
    if (!chat.start && document.activeElement === start) this.list.focus({ preventScroll: true });
    start.hidden = !chat.start;
    this.#find("form").hidden = chat.start;
    const pinned = this.#find("[data-pinned]");
    pinned.hidden = !chat.pinned;
    pinned.dataset.pinned = chat.pinned?.id ?? "";
    pinned.lastElementChild.textContent = chat.pinned?.text ?? "";
    this.#locale = localeOf(chat.language || language);
    this.#messages = chat.messages;
    this.#redraw();
  }

  toast(text) {
    const toast = this.#find("[data-toast]");
    toast.textContent = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
  }

  alert(text) {
    this.choose(text, []);
  }

  choose(text, choices, chosen) {
    const buttons = choices.map((choice) => {
      const button = element("button", { type: "button", "data-choice": choice }, choice);
      // After the dialog has closed, which takes the focus back.
      button.onclick = () => setTimeout(chosen, 0, choice);
      return button;
    });
    this.#find("[data-choices]").replaceChildren(...buttons);
    this.#find("[data-alert-ok]").textContent = choices.length ? labels.cancel : labels.ok;
    this.#alertOpener = document.activeElement;
    this.#find("[data-alert-text]").textContent = text;
    this.#setAlertOpen(true);
  }

  #find(selector) {
    return this.node.querySelector(selector);
  }

  #describe(chat, languages) {
    fillLabels(this.node);
    this.node.dataset.chat = this.key;
    this.node.ariaLabel = this.list.ariaLabel = chat.title;
    this.#find("h2").textContent = chat.title;
    this.#find(".avatar").textContent = chat.title[0];
    const kinds = { group: labels.groupChat, friends: labels.friendsChat };
    this.#find(".names p").textContent = kinds[this.key] ?? labels.privateChat;
    const nameOf = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
    const options = languages.map((code) => new Option(nameOf(code), code));
    this.#find("[data-app-language]").append(...options, new Option(labels.notGiven, ""));
    this.#find(this.isGroup ? "[data-app-language]" : "[data-actor]").parentElement.remove();
    const input = this.#find("input");
    input.placeholder = input.ariaLabel = labels.placeholder;
    input.setAttribute("list", (this.#find("datalist").id = `menu-${this.key}`));
    const alertText = this.#find("[data-alert-text]");
    this.#find("dialog").setAttribute("aria-labelledby", (alertText.id = `alert-${this.key}`));
  }

  #listen(actions) {
    const say = (text) => {
      this.#following = true;
      actions.say(this, text);
    };
    this.tab.onclick = () => actions.show(this.key);
    this.#find("select").onchange = ({ target }) =>
      this.isGroup ? this.#redraw() : actions.setLanguage(this, target.value);
    this.#find("[data-start]").onclick = () => actions.start(this);
    this.list.onclick = (event) => {
      const target = event.target.closest("[data-callback], [data-url], [data-command], [data-picker]");
      if (!target) return;
      event.preventDefault();
      if (this.list.lastElementChild.contains(target)) this.#following = true;
      if (target.dataset.command) say(target.dataset.command);
      else if (target.matches("[data-picker]")) actions.pickChat();
      else if (target.dataset.url) actions.open(this, target.dataset.url);
      else actions.tap(this, target);
    };
    this.list.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = this.list;
      if (clientHeight) this.#following = scrollHeight - scrollTop - clientHeight < 60;
    };
    this.#find("form").onsubmit = (event) => {
      event.preventDefault();
      const input = this.#find("input");
      if (input.value.trim()) say(input.value);
      input.value = "";
    };
    this.#find("[data-pinned]").onclick = ({ currentTarget }) =>
      this.#drawn.get(Number(currentTarget.dataset.pinned)).node.scrollIntoView({ block: "nearest" });
    this.#find("dialog").onclick = ({ target }) => {
      if (target.matches("dialog, button")) this.#setAlertOpen(false);
    };
    this.#find("dialog").onkeydown = ({ key }) => {
      if (key === "Escape") this.#setAlertOpen(false);
    };
    new ResizeObserver(() => this.#follow()).observe(this.list);
    const noticeView = (entries) => {
      this.#inView = entries.at(-1).intersectionRatio >= 0.6;
      this.#markUnread();
    };
    new IntersectionObserver(noticeView, { threshold: 0.6 }).observe(this.node);
  }

  // Not a modal dialog: an alert covers one phone and leaves the others usable.
  #setAlertOpen(open) {
    const dialog = this.#find("dialog");
    for (const part of this.node.children) part.inert = open && part !== dialog;
    if (open) return dialog.show();
    dialog.close();
    (this.#alertOpener.isConnected ? this.#alertOpener : this.list).focus({ preventScroll: true });
  }

  #redraw() {
    this.#drawMessages(this.#messages.filter(({ receiver }) => !receiver || receiver === this.person));
    this.#markUnread();
    this.#follow();
  }

  // Only what changed is redrawn, so that scrolling, selection and focus survive.
  #drawMessages(messages) {
    const focused = this.list.contains(document.activeElement) ? document.activeElement : null;
    const live = new Set(messages.map((message) => message.id));
    for (const [id, { node }] of this.#drawn) {
      if (live.has(id)) continue;
      node.remove();
      this.#drawn.delete(id);
      this.#unread.delete(id);
    }
    let previous, redrawn;
    for (const message of messages) {
      const old = this.#drawn.get(message.id);
      if (old?.edits !== message.edits) {
        redrawn = renderMessage(message, this.#locale);
        this.#drawn.set(message.id, { node: redrawn, edits: message.edits });
        if (old) old.node.replaceWith(redrawn);
        else if (previous) previous.after(redrawn);
        else this.list.prepend(redrawn);
        if (old) this.#editedUnseen = true;
        else if (message.fromBot) this.#unread.add(message.id);
        // It may answer a tap far up the chat, which would otherwise seem to have done nothing.
        if (!old) this.#following = true;
      }
      previous = this.#drawn.get(message.id).node;
    }
    if (focused && !focused.isConnected) {
      const buttons = [...(redrawn?.querySelectorAll("button") ?? [])];
      const same = buttons.find((button) => button.textContent === focused.textContent);
      (same ?? buttons[0] ?? this.list).focus({ preventScroll: true });
    }
  }

  #markUnread() {
    if (this.#inView) {
      this.#unread.clear();
      this.#editedUnseen = false;
    }
    const badge = this.tab.lastElementChild;
    badge.hidden = !this.#unread.size && !this.#editedUnseen;
    badge.textContent = this.#unread.size || "";
    badge.ariaLabel = `${badge.textContent} ${labels.unread}`;
    this.tab.dataset.unread = this.#unread.size;
  }

  #follow() {
    if (this.#following) this.list.scrollTop = this.list.scrollHeight;
  }
}
