// The QR codes by which phones join a game.

import { post } from "../lib/api.js";
import { button, field, h, panel, render } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";

export async function showPhones({ id, players }) {
  const body = h("div.stack");

  async function load(renew, chosen = localStorage.address) {
    const { addresses } = await post(`/_/sessions/${id}/links`, { renew });
    if (!addresses) return render(body, h("p", "To let phones join, stop Gridwright and start it with ", h("code", "gridwright serve --lan"), ". This game will still be here."));
    const known = Object.keys(addresses);
    if (known.length === 0) return render(body, h("p", "This computer is on no network. Join the same Wi-Fi as the phones, and open this again."));
    const address = known.includes(chosen) ? chosen : known[0];
    const code = ({ seat, url, code: src }) => h("figure.code",
      h("figcaption", seat === null ? "To watch" : seatName(seat, players[seat].name)),
      h("img", { src, alt: `QR code for ${seat === null ? "watching" : players[seat].name}` }),
      h("a.hint", { href: url, target: "_blank" }, "Open the link"));
    const onchange = ({ target }) => load(false, (localStorage.address = target.value));
    return render(body,
      h("p.hint", "Each player scans their own code, on the same Wi-Fi as this computer. Whoever has a code can play that seat."),
      h("div.codes", addresses[address].map(code)),
      known.length > 1 && field("If the codes do not open, try another of this computer's addresses",
        h("select", { onchange }, known.map((it) => h("option", { selected: it === address }, it)))),
      button(".link", "Make new codes, and shut out the old ones", () => load(true)));
  }

  await load(false);
  panel("Play on phones", body);
}
