// Plays a finished contest again.

import { atEnd, startPlayer, withMoment } from "./player.js";
import { followStream } from "./stream.js";

const { next, at } = document.getElementById("player").elements;
const after = document.getElementById("after-replay");

function followMoment() {
  const share = document.getElementById("share-url");
  share.value = withMoment(share.value);
  if (after) after.hidden = !atEnd();
}

document.addEventListener("htmx:afterSettle", followMoment);
followStream(({ stage }) => stage === "void" && location.reload());
followMoment();
// They came by a link that says Watch.
startPlayer({ atOnce: (Boolean(next) || new URLSearchParams(location.search).has("play")) && at.value === "0" });
