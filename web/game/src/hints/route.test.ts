import { expect, test } from "vitest";
import { namesIn, routeToGiver, routeToLocations, routeToMobs } from "./route.ts";

const guide = {
  zones: {
    town: { exits: ["den", "moor", "field"], givers: ["elder"], mobs: {} },
    den: { exits: ["town"], givers: [], mobs: { dragon: 1 } },
    moor: { exits: ["town", "crypt"], givers: [], mobs: { rat: 20, wolf: 80 } },
    field: { exits: ["town"], givers: [], mobs: { rat: 6, slime: 6 }, names: ["well", "den"] },
    crypt: { exits: ["moor"], givers: [], mobs: { ghost: 3 }, names: ["well", "altar"] },
    island: { exits: [], givers: ["hermit"], mobs: {} },
  },
  drops: {},
};

test("a route takes the fewest links, and then the zone with the fewest other foes", () => {
  expect(routeToMobs({ guide }, "town", ["rat"])).toEqual({ zone: "field", via: "field" });
  expect(routeToMobs({ guide }, "moor", ["rat"])).toEqual({ zone: "moor" });
  expect(routeToMobs({ guide }, "den", ["ghost"])).toEqual({ zone: "crypt", via: "town" });
  expect(routeToGiver({ guide }, "crypt", "Elder")).toEqual({ zone: "town", via: "moor" });
});

test("a location is a name in any zone, a name in one zone, or a zone", () => {
  expect(routeToLocations({ guide }, "den", ["well"])).toEqual({ zone: "field", via: "town" });
  expect(routeToLocations({ guide }, "field", ["crypt/well"])).toEqual({ zone: "crypt", via: "town" });
  expect(routeToLocations({ guide }, "field", ["den"])).toEqual({ zone: "den", via: "town" });
  expect(routeToLocations({ guide }, "island", ["island", "altar"])).toEqual({ zone: "island" });
  expect(namesIn({ guide }, "crypt", ["field/well", "altar", "crypt"])).toEqual(["altar"]);
  expect(namesIn({ guide }, "field", ["field/well", "field/den"])).toEqual(["well", "den"]);
});

test("there is no route to what no link reaches", () => {
  expect(routeToGiver({ guide }, "town", "Hermit")).toBeUndefined();
  expect(routeToMobs({}, "town", ["rat"])).toBeUndefined();
});
