// The letter and colour by which each rule set in a comparison is known.

import { h } from "./dom.js";

export const MOST_ARMS = 8;

/** `letters` come with the comparison, since a version that is named by a letter keeps it. */
export const armTag = (index, letters) => h(`span.arm-tag.arm-${index}`, letters[index]);
