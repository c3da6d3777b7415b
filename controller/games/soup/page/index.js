/** @import { Game, GamePage } from "/static/types.js" */
import { say } from "/static/language.js";
import { DRAWINGS } from "./art.js";
import { measureOf, sceneFor } from "./replay.js";
import { soupView } from "./soup.js";
import { voiceNotices, voicesPanel } from "./voices.js";
import { moodOf, onHonour, words } from "./wording.js";

/** @type {GamePage<Game & { card: string | null }>} */
export default {
  drawings: DRAWINGS,
  pictures: ["carrot", "pot", "slurp"],
  choices: (table) => ({
    hesitation_s: [3, 5, 10, 0],
    cards: table.virtual ? ["dealt"] : ["untagged", "dealt", ...(table.tagged_cards ? ["tagged"] : [])],
    ...(table.microphone && { calls: ["heard", "honour"] }),
    ...((table.virtual || table.microphone) && { synonyms: [false, true] }),
  }),
  virtualOptions: { cards: "dealt", calls: "heard" },
  notices: voiceNotices,

  board: soupView,
  holdings: (game, seat) => say("cards", { count: game.scores[seat] }),

  words,
  promptKey({ reason }, game) {
    if (reason !== "tap_again") return undefined;
    // An undo can go back to before the card, and a table that listens wants the call and not a tap.
    if (game.options.cards !== "untagged" && !game.card) return "prompt.play";
    return onHonour(game) ? undefined : "prompt.call_again";
  },
  mood: moodOf,
  replay: {
    disputed: ["mistake", "challenge"],
    startsAt: () => ["turn", "lead"],
    scene: sceneFor,
    measure: measureOf,
  },

  commands: ["blame"],
  voicesPanel,
};
