"""The playground and the API reference behind nginx, under a path prefix."""

from collections.abc import Iterator

import pytest
import yaml
from selenium.webdriver.support.select import Select

from browser import Page
from harness import ROOT, Server, free_port, nginx

CONFIG = """
pid /tmp/nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path /tmp/body;
    proxy_temp_path /tmp/proxy;
    fastcgi_temp_path /tmp/fastcgi;
    uwsgi_temp_path /tmp/uwsgi;
    scgi_temp_path /tmp/scgi;
    server {
        listen 127.0.0.1:PORT;
        client_max_body_size 100k;
        location / { return 404; }
        location /judge/ { proxy_pass SERVICE/; }
    }
}
"""


@pytest.fixture(scope="module")
def prefix(server: Server) -> Iterator[str]:
    port = free_port()
    with nginx(CONFIG.replace("PORT", str(port)).replace("SERVICE", server.url), port) as proxy:
        yield f"{proxy.url}/judge"


def try_out(page: Page, operation: str) -> None:
    page.wait_for(operation)
    page.find(f"{operation} .opblock-summary-control").click()
    page.wait_for(f"{operation} .try-out__btn")
    page.find(f"{operation} .try-out__btn").click()
    page.wait_for(f"{operation} .execute")


def test_the_playground_solves_generates_and_judges(page: Page, prefix: str) -> None:
    page.open(prefix)
    page.pick("hangul")
    page.generate()
    page.judge(page.output())
    assert page.text("#verdict strong") == "Accepted:"
    page.press("#samples", "Sample 1")
    assert f"{prefix}/hangul" in page.text("#curl")
    assert page.run_curl()["output"] == "gangnan\n"
    page.upload("#input", "large.txt", b"." * 110_000)
    assert "in front of the service answered 413" in page.text("#notes")


def execute(page: Page, operation: str) -> str:
    """Gives the status of the reply."""
    for clear in page.driver.find_elements("css selector", f"{operation} .btn-clear"):
        clear.click()
    page.wait(lambda: not page.texts(f"{operation} .live-responses-table"))
    page.find(f"{operation} .execute").click()
    status = f"{operation} .live-responses-table tbody .response-col_status"
    page.wait_for(status)
    return page.text(status)


@pytest.mark.chromium
@pytest.mark.parametrize("tag", ["wipe", "hangul", "fill", "service"])
def test_each_example_in_the_reference_gives_a_200(page: Page, prefix: str, tag: str) -> None:
    paths = yaml.safe_load((ROOT / "openapi.yaml").read_text())["paths"]
    page.open(prefix)
    page.find("[href=docs]").click()
    page.wait(lambda: len(page.texts(".opblock")) == len(paths))
    operations = [(path, o) for path, methods in paths.items() for o in methods.values() if tag in o["tags"]]
    assert len(operations) >= 5
    for path, operation in operations:
        block = f"#operations-{tag}-{operation['operationId']}"
        try_out(page, block)
        # Each is also come to from the form.
        *others, form = operation.get("requestBody", {"content": [None]})["content"]
        for media_type in [*others, form, *others[-1:]]:
            if media_type:
                Select(page.find(f"{block} .body-param-content-type select")).select_by_value(media_type)
            assert execute(page, block) == "200", (path, media_type)
            assert page.text(f"{block} .request-url pre") == prefix + path
            assert not media_type or f"Content-Type: {media_type}" in page.text(f"{block} .curl")
        page.find(f"{block} .opblock-summary-control").click()


@pytest.mark.parametrize(("verb", "parts"), [("judge", ["input", "output"]), ("grade", ["01.in", "01.out"])])
def test_the_files_chosen_in_the_reference_replace_all_of_its_example(
    page: Page, prefix: str, verb: str, parts: list[str]
) -> None:
    page.driver.get(f"{prefix}/docs")
    block = f"#operations-wipe-{verb}_wipe"
    try_out(page, block)
    Select(page.find(".body-param-content-type select")).select_by_value("multipart/form-data")
    page.wait_for(".form-example")
    for name, text in zip(parts, ["1\ncat\n*\n#\n", "cat\n*\n#\n"], strict=True):
        (page.folder / name).write_text(text)
        page.find(f"[data-property-name='{name}'] [type=file]").send_keys(str(page.folder / name))
    assert execute(page, block) == "200"
    assert '"accepted"' in page.text(".live-responses-table")
    assert page.texts(".form-example") == []


@pytest.mark.parametrize("verb", ["solve", "judge"])
def test_a_form_still_works_after_its_route_is_reopened_or_reset(page: Page, prefix: str, verb: str) -> None:
    page.driver.get(f"{prefix}/docs")
    block = f"#operations-wipe-{verb}_wipe"
    try_out(page, block)
    Select(page.find(".body-param-content-type select")).select_by_value("multipart/form-data")
    page.find(f"{block} .opblock-summary-control").click()
    page.wait(lambda: not page.texts(f"{block} .execute"))
    page.find(f"{block} .opblock-summary-control").click()
    page.wait_for(f"{block} .form-example")
    assert execute(page, block) == "200"

    (page.folder / "bad.in").write_text("oops")
    picker = "[data-property-name=input] [type=file]"
    page.find(picker).send_keys(str(page.folder / "bad.in"))
    assert execute(page, block) == "422"
    page.find(f"{block} .reset").click()
    assert execute(page, block) == "200"
    assert page.value(picker) == ""
