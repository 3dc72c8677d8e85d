// One message as DOM. Text only ever becomes text nodes.

import { labels } from "./labels.js";
import { formatTime } from "./times.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function renderMessage(message, locale) {
  const bubble = element("div", { class: "bubble" }, element("h3", {}, message.sender));
  if (message.photo) {
    const [width, height] = message.photo.size;
    const src = `/photo/${message.photo.id}`;
    bubble.append(element("img", { src, width, height, alt: labels.picture, "data-photo": "" }));
  }
  const time = formatTime(message.date, "t", locale);
  bubble.append(
    element("div", { class: "text", "data-text": "" }, ...renderNodes(message.nodes, locale)),
    element("small", {}, message.receiver ? `${labels.onlyYou} · ${time}` : time),
  );
  const attributes = {
    "data-message": message.id,
    "data-from": message.fromBot ? "bot" : "person",
    "data-ephemeral": message.receiver ?? undefined,
    "data-edits": message.edits,
  };
  const rows = message.keyboard.map((row) =>
    element("div", { class: "row" }, ...row.map(renderButton)),
  );
  return element("article", attributes, bubble, ...rows);
}

function renderButton({ text, style, url, callback_data: data, switch_inline_query_chosen_chat: picker }) {
  const attributes = {
    type: "button",
    title: text,
    "data-button": text,
    "data-style": style,
    "data-callback": data,
    "data-url": url,
    "data-picker": picker && "",
  };
  return element("button", attributes, text);
}

// Three lines show until it is tapped.
function foldedQuote(children) {
  const attributes = { role: "button", tabindex: 0, "aria-expanded": "false" };
  const quote = element("blockquote", attributes, element("span", {}, ...children));
  const toggle = () => (quote.ariaExpanded = String(quote.ariaExpanded !== "true"));
  quote.onclick = ({ target }) => {
    if (!target.closest("a")) toggle();
  };
  quote.onkeydown = (event) => {
    if (event.target !== quote || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggle();
  };
  return quote;
}

const renderNodes = (nodes, locale) => nodes.map((node) => renderNode(node, locale));

function renderNode(node, locale) {
  if (typeof node === "string") return node;
  const children = renderNodes(node.nodes, locale);
  const text = element("span", {}, ...children).textContent;
  const link = (attributes) => element("a", { href: "#", ...attributes }, ...children);
  switch (node.kind) {
    case "bot_command":
      return link({ "data-command": text });
    case "url":
      return link({ "data-url": /^https?:/i.test(text) ? text : `https://${text}` });
    case "text_link":
    case "mention":
      if (/^https?:/i.test(node.url ?? "")) return link({ "data-url": node.url });
      return element("span", { class: "mention" }, ...children);
    case "expandable_blockquote":
      return foldedQuote(children);
    case "spoiler":
      return element("span", { class: "spoiler", tabindex: 0 }, ...children);
    case "date_time": {
      const attributes = {
        lang: locale,
        title: formatTime(node.unix, "wDt", locale),
        "data-unix": node.unix,
        "data-format": node.format,
        "aria-live": "off", // or a screen reader would announce every tick
      };
      const shown = node.format ? formatTime(node.unix, node.format, locale) : text;
      return element("time", attributes, shown);
    }
    default:
      return element(TAGS[node.kind] ?? "span", {}, ...children);
  }
}
