import { toast } from "./lib/dom.js";
import { ignoreStrayPresses } from "./lib/presses.js";
import { start } from "./lib/router.js";
import { askScreen } from "./ask/screens/ask.js";
import { compareScreen } from "./compare/screens/compare.js";
import { dataScreen } from "./exchange/screens/data.js";
import { diaryScreen } from "./rules/screens/diary.js";
import { huntScreen } from "./ask/screens/hunt.js";
import { logScreen } from "./sessions/screens/log.js";
import { newGameScreen } from "./board/screens/new-game.js";
import { notesScreen } from "./sessions/screens/notes.js";
import { joinScreen, playScreen } from "./board/screens/play.js";
import { pluginsScreen } from "./rules/screens/plugins.js";
import { printScreen } from "./rules/screens/print.js";
import { rotaScreen } from "./sessions/screens/rota.js";
import { rulesScreen } from "./rules/screens/rules.js";
import { besideScreen, sessionScreen } from "./sessions/screens/session.js";
import { sessionsScreen } from "./sessions/screens/sessions.js";
import { solveScreen } from "./ask/screens/solve.js";
import { studyScreen } from "./ask/screens/study.js";
import { sweepScreen } from "./ask/screens/sweep.js";
import { watchScreen } from "./board/screens/watch.js";

const root = document.documentElement;
root.dataset.theme = localStorage.theme ?? "";
document.getElementById("theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
});

// Whatever no screen has explained in place is still said.
addEventListener("unhandledrejection", (event) => toast(event.reason.message));

ignoreStrayPresses();

start([
  [/^\/rules$/, rulesScreen],
  [/^\/play$/, newGameScreen],
  [/^\/play\/(\d+)$/, playScreen],
  [/^\/log$/, logScreen],
  [/^\/rota$/, rotaScreen],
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
