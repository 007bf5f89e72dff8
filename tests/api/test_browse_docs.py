from django.urls import reverse


def test_the_docs_load_under_the_strict_policy_and_call_the_api(page):
    page.goto(reverse("api:docs"))
    page.get_by_text("/api/v1/usage/").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.get_by_text("invalid_key").wait_for()
