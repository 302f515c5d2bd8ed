"""Running a host in tests."""


def settle(host):
    """Return what each terminal prints until all is quiet."""
    papers = [""] * len(host.terminals)
    while not host.idle:
        host.advance()
        papers = [paper + t.take() for paper, t in zip(papers, host.terminals, strict=True)]
    return papers
