// The page's own words. The bot's words come from the bot.

const LABELS = {
  en: {
    title: "Cheater",
    hint: "A demo on your own machine. Add a computer, or change “Acting as” to play every seat.",
    people: "People",
    language: "Language",
    offline: "The demo has stopped. Start it again and reload this page.",
    group: "Group",
    groupChat: "Group chat",
    friendsChat: "A chat without the bot",
    privateChat: "Private chat with the bot",
    actor: "Acting as",
    appLanguage: "App language",
    notGiven: "Not given",
    server: "Bot API",
    onlyYou: "Only you can see this",
    shareWith: "Who opens this link?",
    cancel: "Cancel",
    pinned: "Pinned",
    placeholder: "Type a command, like /help",
    send: "Send",
    start: "Start",
    ok: "OK",
    unread: "unread",
    picture: "Picture from the bot",
    unanswered: "The bot did not answer.",
  },
  es: {
    title: "Tramposo",
    hint: "Una demo en tu propio equipo. Añade una máquina o cambia «Juegas como» para jugar por todos.",
    people: "Personas",
    language: "Idioma",
    offline: "La demo se ha detenido. Iníciala de nuevo y recarga esta página.",
    group: "Grupo",
    groupChat: "Chat de grupo",
    friendsChat: "Un chat sin el bot",
    privateChat: "Chat privado con el bot",
    actor: "Juegas como",
    appLanguage: "Idioma de la app",
    notGiven: "Sin indicar",
    server: "Bot API",
    onlyYou: "Solo tú puedes verlo",
    shareWith: "¿Quién abre este enlace?",
    cancel: "Cancelar",
    pinned: "Fijado",
    placeholder: "Escribe un comando: /help",
    send: "Enviar",
    start: "Iniciar",
    ok: "Aceptar",
    unread: "sin leer",
    picture: "Imagen del bot",
    unanswered: "El bot no ha respondido.",
  },
};

const asked = new URLSearchParams(location.search).get("language");
const wishes = [asked ?? "", ...navigator.languages];

export const language =
  wishes.map((wish) => wish.split("-")[0]).find((code) => Object.hasOwn(LABELS, code)) ?? "en";
// The reader's regional habits for dates, where they fit that language.
export const localeOf = (code) => navigator.languages.find((tag) => tag.split("-")[0] === code) ?? code;
export const labels = LABELS[language];

export function fillLabels(root) {
  for (const node of root.querySelectorAll("[data-label]")) {
    node.textContent = labels[node.dataset.label];
  }
}
