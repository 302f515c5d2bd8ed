"""Fetching an original from the network."""

from lander import LanderError
from lander.storage.originals import Original
from lander.storage.saving import home

TIMEOUT_SECONDS = 15


def download(original: Original, timeout: float = TIMEOUT_SECONDS) -> None:
    """Fetch an original into the data folder, trying each of its addresses in turn."""
    import pooch  # It is slow to import, and seldom needed.

    pooch.get_logger().disabled = True
    causes = []
    for url in original.urls:
        try:
            downloader = pooch.HTTPDownloader(timeout=timeout)
            pooch.retrieve(url, original.checksum, original.name, home(), downloader=downloader)
            return
        except (OSError, ValueError) as error:
            causes.append(_cause(error, timeout))
    raise LanderError(
        f"could not fetch {original.title}: {', and then '.join(dict.fromkeys(causes))}. "
        f"Download {original.urls[0]} some other way, and save it as {original.path}"
    )


def _cause(error: Exception, timeout: float) -> str:
    """Return a few plain words on why a download failed."""
    said = str(error).lower()
    if (response := getattr(error, "response", None)) is not None:
        return f"the server answered {response.status_code}"
    if "does not match the known hash" in said:
        return "what arrived has the wrong checksum"
    # Our own addresses are sound, so one that cannot be parsed must be the proxy's.
    if isinstance(error, ValueError) or "proxy" in said:
        detail = "it needs SOCKS support" if "socks" in said else "it is wrong, or does not answer"
        return f"the proxy cannot be used ({detail}); see HTTPS_PROXY and ALL_PROXY"
    if "timed out" in said:
        return f"no answer in {timeout:g} s"
    if "certificate" in said:
        return "the server's certificate could not be checked"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot write to {home()} ({error.strerror})"
    return "the connection failed"
