import { makeBoardView } from "./board_view.js";
import { makeControls } from "./controls.js";
import { connectThemeButton } from "./dom.js";
import { Explorer } from "./explorer.js";
import { makeForms } from "./forms.js";
import { drawHistogram } from "./histogram_view.js";
import { makeLineView } from "./line_view.js";
import { drawOptions } from "./options_view.js";
import { followAddress, makeLinkView } from "./sharing.js";
import { drawStatus } from "./status_view.js";

/** @param {import("./explorer.js").SetUp} setUp */
export async function startPage(setUp) {
  connectThemeButton();
  const explorer = new Explorer(setUp, await setUp({}, null));
  const makers = [makeLinkView, makeBoardView, makeControls, makeForms, makeLineView];
  const views = makers.map((make) => make(explorer));
  explorer.views = [drawStatus, drawHistogram, drawOptions, ...views];
  window.addEventListener("popstate", () => followAddress(explorer));
  await followAddress(explorer);
}
