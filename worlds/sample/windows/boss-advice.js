// Shows what a boss's move asks of the player, as a phone has little room for the chat. See packages/bosses.
export default function (game) {
  game.on("boss_advice", (text) => game.toast(text));
}
