// Never run. tsc must refuse each marked line, or the pages' requests have lost their types.

import { get, post, send } from "../../src/sixgun/web/static/js/lib/app.js";

get("referee/fighter", { query: { name: "Ada" } });
// @ts-expect-error: no such route
get("referee/fighters");
// @ts-expect-error: no such query
get("referee/fighter", { query: { name: "Ada", player: true } });
// @ts-expect-error: it is only ever posted to
get("referee/undo");
// @ts-expect-error: no such key in the body
post("referee/undo", { json: { step: 1 } });

send({ do: "set_values", fighter: "Ada", values: { hp: 3, wil: 9, in_hand: null } });
// @ts-expect-error: neither game has this key
send({ do: "set_values", fighter: "Ada", values: { hit_points: 3 } });
