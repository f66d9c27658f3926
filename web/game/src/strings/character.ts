export const character = {
  characterSheet: "Character",
  worn: "Worn",
  statTotal: "Total",
  statBase: "Base",
  statGear: "Gear",
  statBonus: "Bonus",
  statEffects: "Effects",
};
