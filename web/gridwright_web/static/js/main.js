import { toast } from "./dom.js";
import { start } from "./router.js";
import { askScreen } from "./screens/ask.js";
import { compareScreen } from "./screens/compare.js";
import { dataScreen } from "./screens/data.js";
import { diaryScreen } from "./screens/diary.js";
import { huntScreen } from "./screens/hunt.js";
import { logScreen } from "./screens/log.js";
import { newGameScreen } from "./screens/new-game.js";
import { notesScreen } from "./screens/notes.js";
import { joinScreen, playScreen } from "./screens/play.js";
import { pluginsScreen } from "./screens/plugins.js";
import { printScreen } from "./screens/print.js";
import { rulesScreen } from "./screens/rules.js";
import { besideScreen, sessionScreen } from "./screens/session.js";
import { sessionsScreen } from "./screens/sessions.js";
import { solveScreen } from "./screens/solve.js";
import { studyScreen } from "./screens/study.js";
import { sweepScreen } from "./screens/sweep.js";
import { watchScreen } from "./screens/watch.js";

const root = document.documentElement;
root.dataset.theme = localStorage.theme ?? "";
document.getElementById("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
});

// Whatever no screen has explained in place is still said.
addEventListener("unhandledrejection", (event) => toast(event.reason.message));

start([
  [/^\/rules$/, rulesScreen],
  [/^\/play$/, newGameScreen],
  [/^\/play\/(\d+)$/, playScreen],
  [/^\/log$/, logScreen],
  [/^\/sessions$/, sessionsScreen],
  [/^\/sessions\/(\d+)$/, sessionScreen],
  [/^\/sessions\/(\d+)\/beside\/(\d+)$/, besideScreen],
  [/^\/compare$/, compareScreen],
  [/^\/plugins$/, pluginsScreen],
  [/^\/watch$/, watchScreen],
  [/^\/join\/([\w-]+)$/, joinScreen],
  [/^\/notes$/, notesScreen],
  [/^\/diary$/, diaryScreen],
  [/^\/data$/, dataScreen],
  [/^\/print$/, printScreen],
  [/^\/ask$/, askScreen],
  [/^\/hunt$/, huntScreen],
  [/^\/solve$/, solveScreen],
  [/^\/study$/, studyScreen],
  [/^\/sweep$/, sweepScreen],
]);
