from playwright.sync_api import expect

from tests.web.test_screens import click, control, follow, log, recorded


def test_a_deleted_session_can_be_looked_at_and_restored(page, bench):
    for session in (recorded(bench), log(bench)):
        page.goto(f"/sessions/{session.id}")
        follow(control(page, "Delete"))
        page.goto(f"/sessions/{session.id}")
        expect(page.get_by_text("This session is deleted")).to_be_visible()
        expect(page.get_by_role("button", name="Edit")).to_have_count(0)
        click(page, "Restore")
        expect(page.get_by_role("button", name="Edit")).to_be_visible()
        assert not bench.session(session.id).deleted_at
