// The letter and colour by which each rule set in a comparison is known.

import { h } from "./dom.js";

export const LETTERS = "ABCDEFGH";

export const armTag = (index) => h(`span.arm-tag.arm-${index}`, LETTERS[index]);
