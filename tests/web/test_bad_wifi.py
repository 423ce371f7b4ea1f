"""A phone on bad Wi-Fi always says what is going on, and recovers in seconds."""

from playwright.sync_api import expect

from tests.web.pages import PHONE, card, pick, status, tap
from tests.web.scenes import four_against_four, standoff

# Stands in for a network that swallows the first sockets, or all of them.
SOCKETS_THAT_HANG = """
const Real = WebSocket;
window.hung = [];
window.WebSocket = function (url) {
    if (hung.length >= %d) return new Real(url);
    hung.push({ closed: false, close() { this.closed = true; } });
    return hung[hung.length - 1];
};
"""
ALL_THAT_IS_SHOWN = """() => {
    window.shown = "";
    new MutationObserver(() => (shown += document.body.textContent))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
SOCKETS_AT_HAND = """
const Real = WebSocket;
window.WebSocket = function (url) { return (window.socket = new Real(url)); };
"""


def phone_whose_sockets_hang(pages, token, count):
    page = pages.open("/", PHONE)
    page.add_init_script(SOCKETS_THAT_HANG % count)
    page.goto(f"{pages.host.url}/play#{token}")
    return page


def test_a_request_that_is_never_answered_is_sent_again_and_the_last_choice_counts(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    unanswered = []
    phone.route("**/seat/commands", lambda route: unanswered.append(route), times=1)
    pick(phone, "Target", "Cole")
    tap(phone, "Seal it")
    expect(phone.locator(".banner")).to_have_text("Still sending…")
    pick(phone, "Target", "Dutch")
    tap(phone, "Seal it")
    expect(card(phone, "Ada")).to_contain_text("Sealed: attack Dutch", timeout=8000)
    expect(phone.locator(".banner")).to_be_empty()
    unanswered[0].abort()


def test_a_tap_whose_answer_is_lost_counts_once(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee(odds=False)
    unanswered = []
    referee.route("**/commands", lambda route: unanswered.append((route, route.fetch())), times=1)
    with referee.expect_response("**/commands"):
        tap(referee, "Play round 1")
    expect(referee.locator(".banner")).to_be_empty()
    expect(referee.get_by_role("alert")).to_be_empty()
    assert host.view()["scene"]["moment"] == "round 2"
    unanswered[0][0].abort()


def test_a_tap_whose_connection_breaks_is_sent_again(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    pages.excused.append("ERR_")
    phone = pages.phone("Ada")
    phone.route("**/seat/commands", lambda route: route.abort("connectionreset"), times=1)
    pick(phone, "Target", "Cole")
    tap(phone, "Seal it")
    expect(card(phone, "Ada")).to_contain_text("Sealed: attack Cole")
    expect(phone.get_by_role("alert")).to_be_empty()


def test_a_phone_gets_its_seat_though_the_answer_was_lost(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    pages.excused.append("ERR_")
    others = host.sit("Boone", "Cole")
    phone = pages.open(f"/play#{host.keys.invitation}", PHONE)
    phone.route("**/api/seat", lambda route: route.fetch() and route.abort(), times=4)
    phone.get_by_label("Ada").tap()
    phone.evaluate(ALL_THAT_IS_SHOWN)
    tap(phone, "Sit down")
    expect(status(phone)).to_contain_text("your choice")
    expect(phone.get_by_role("alert")).to_be_empty()
    ((token, fighters),) = (seat for seat in host.keys.seats.items() if seat[0] != others)
    assert (phone.url.endswith(token), fighters) == (True, ["Ada"])
    assert "No seat" not in phone.evaluate("shown")  # though hers was the last


def test_a_choice_that_the_socket_says_nothing_of_stays_on_the_form_until_it_shows(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.open("/", PHONE)
    phone.add_init_script(SOCKETS_AT_HAND)
    phone.goto(f"{host.url}/play#{host.sit('Ada')}")
    pick(phone, "Target", "Cole")
    phone.evaluate("socket.onmessage = null")
    with phone.expect_response("**/commands"):
        tap(phone, "Seal it")
    phone.wait_for_timeout(300)
    assert phone.get_by_role("button", name="Pick a target").count() == 0
    expect(card(phone, "Ada")).to_contain_text("Sealed: attack Cole", timeout=5000)


def test_a_socket_that_never_opens_is_closed_and_another_is_tried(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = phone_whose_sockets_hang(pages, host.sit("Ada"), 1)
    with phone.expect_websocket(timeout=8000):
        pass
    expect(status(phone)).to_contain_text("your choice")
    assert phone.evaluate("hung.map((socket) => socket.closed)") == [True]


def test_a_phone_plays_through_a_proxy_that_passes_no_sockets(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = phone_whose_sockets_hang(pages, host.sit("Ada"), 1000)
    pick(phone, "Target", "Cole")
    tap(phone, "Seal it")
    expect(card(phone, "Ada")).to_contain_text("Sealed: attack Cole")
    host.do("rename", fighter="Boone", to="Daniel")
    expect(card(phone, "Daniel")).to_be_visible(timeout=5000)
    expect(phone.locator(".banner")).to_be_empty()


def test_when_the_table_comes_back_the_phone_says_to_tap_again(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    phone = pages.phone("Ada")
    pages.excused += ["WebSocket connection", "ERR_"]
    pick(phone, "Target", "Cole")
    host.stop()
    tap(phone, "Seal it")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    host.start()
    expect(phone.get_by_role("alert")).to_contain_text("tap it again", timeout=8000)
    tap(phone, "Seal it: attack Cole")
    expect(card(phone, "Ada")).to_contain_text("Sealed: attack Cole")


def test_a_double_click_on_a_form_counts_once(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    host.do("resolve")
    host.do("end_scene")
    referee = pages.referee(odds=False)
    sent = []
    referee.on("request", lambda request: request.method == "POST" and sent.append(request))
    referee.get_by_role("button", name="Rest for days").dblclick(delay=60)
    expect(referee.get_by_role("button", name="Undo")).to_contain_text("rest")
    assert len(sent) == 1


def test_what_is_being_typed_outlasts_a_push_and_esc(host, pages):
    host.do("open_scene", scene=four_against_four(), seed=1)
    referee = pages.referee(odds=False)
    tap(referee, "Rule on Bandit 1")
    side = referee.get_by_label("Side", exact=True)
    side.fill("The Turncoa")
    host.do("set_values", fighter="Bandit 1", values={"side": "Law", "hp": 77})
    expect(referee.get_by_role("dialog")).to_contain_text("hp 77/200")
    referee.keyboard.type("ts")
    referee.keyboard.press("Escape")
    tap(referee, "Keep editing")
    expect(side).to_have_value("The Turncoats")
    tap(referee, "Close")
    tap(referee, "Throw it away")
    expect(referee.get_by_role("dialog")).to_be_hidden()


def test_the_keyboard_stays_in_a_dialog_and_comes_back_from_it(host, pages):
    host.do("open_scene", scene=standoff(), seed=1)
    referee = pages.referee(odds=False)
    tap(referee, "More")
    for key in ["Shift+Tab"] * 2 + ["Tab"] * 3:
        referee.keyboard.press(key)
        expect(referee.locator("dialog :focus")).to_have_count(1)
    referee.keyboard.press("Escape")
    expect(referee.get_by_role("button", name="More")).to_be_focused()
