// Shows what a boss's move asks of the player in a banner, as nobody reads the chat in a fight. See packages/bosses.
const shownMs = 4000;

export default function (game) {
  const banner = Object.assign(document.createElement("p"), { className: "boss-advice", role: "alert" });
  let timer;
  game.on("boss_advice", (text) => {
    banner.textContent = text;
    document.body.append(banner);
    clearTimeout(timer);
    timer = setTimeout(() => banner.remove(), shownMs);
  });
}
