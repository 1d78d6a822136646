// Rolls [game, command] pairs from standard input with bcdice-js, whose folder is the first argument.
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const { DynamicLoader } = require(process.argv[2]);
const SYSTEMS = { null: "DiceBot", coc6: "Cthulhu", coc7: "Cthulhu7th", cthulhufica: "DoubleCross", sengensho: "Sengensyou" };

(async () => {
  const loader = new DynamicLoader();
  const systems = {};
  for (const game in SYSTEMS) systems[game] = await loader.dynamicLoad(SYSTEMS[game]);
  const answers = JSON.parse(require("fs").readFileSync(0, "utf8")).map(([game, command]) => {
    try {
      return systems[game].eval(command);
    } catch {
      return null;
    }
  });
  console.log(JSON.stringify(answers));
})();
