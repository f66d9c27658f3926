import { type WorldInfo, zoneTitle } from "@overworld/sdk";
import type { Game } from "../game.ts";
import { currentGoal } from "../hints/goal.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { Icon, type IconName } from "../ui/icons.tsx";
import { questGivers } from "./marks.ts";
import { type ZoneNode, zoneGraph } from "./zone-graph.ts";

function levelsOf({ guide, mobs }: WorldInfo, zone: string): string {
  const spawned = guide?.zones[zone]?.mobs ?? {};
  const levels = mobs.filter(({ id }) => Object.hasOwn(spawned, id)).map(({ level }) => level);
  if (levels.length === 0) return "";
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  return low === high ? t("level", { level: low }) : t("mapLevels", { low, high });
}

/** The zones and the links between them. A press on a zone shows its map. */
export function ZonesView({
  game,
  here,
  onChoose,
}: {
  game: Game;
  here: string;
  onChoose(zone: string): void;
}) {
  const { world } = game;
  useWatched(game.scripts.quests);
  const members = useWatched(game.social.party.roster)?.members ?? [];
  const { nodes, links } = zoneGraph(world, here);
  const [goal, givers] = [currentGoal(game), questGivers(game)];
  const columns = 1 + Math.max(...nodes.map(({ column }) => column));
  const rows = 1 + Math.max(...nodes.map(({ row }) => row));
  const x = ({ column }: ZoneNode) => `${(100 * (column + 0.5)) / columns}%`;
  const y = ({ row }: ZoneNode) => `${(100 * (row + 0.5)) / rows}%`;

  function marksIn(zone: string): [IconName, string][] {
    const { givers: offering = [], names = [] } = world.guide?.zones[zone] ?? {};
    const errands = [...offering, ...names].map((name) => givers.get(name));
    const party = members.filter(
      (member) => member.zone === zone && member.character !== game.session.character,
    );
    const all: [unknown, IconName, string][] = [
      [zone === here, "self", t("you")],
      [zone === goal?.zone, "goal", t("mapGoal")],
      [errands.includes("handIn"), "handIn", t("mapZoneHandIn")],
      [errands.includes("offer"), "offer", t("mapZoneOffer")],
      [party.length > 0, "member", party.map(({ name }) => name).join(", ")],
    ];
    return all.filter(([applies]) => applies).map(([, icon, label]) => [icon, label]);
  }

  return (
    <div class="viewport zones">
      <div class="graph" style={{ "--columns": columns, "--rows": rows }}>
        <svg aria-hidden="true">
          {links.map(([a, b]) => (
            <line key={`${a.zone} ${b.zone}`} x1={x(a)} y1={y(a)} x2={x(b)} y2={y(b)} />
          ))}
        </svg>
        {nodes.map((node) => (
          <button
            key={node.zone}
            type="button"
            aria-current={node.zone === here && "location"}
            style={{ left: x(node), top: y(node) }}
            onClick={() => onChoose(node.zone)}
          >
            <span class="badges">
              {marksIn(node.zone).map(([icon, label]) => (
                <span key={icon} role="img" aria-label={label} title={label}>
                  <Icon name={icon} />
                </span>
              ))}
            </span>
            <strong>{zoneTitle(world, node.zone)}</strong>
            <small>{levelsOf(world, node.zone)}</small>
          </button>
        ))}
      </div>
    </div>
  );
}
