"""The kiosk, and `doctor`."""

from argparse import Namespace
from dataclasses import asdict

from companion.errors import BadInput
from companion.words import _
from hardware.cameras import check_source
from hardware.errors import DeviceError
from ui.cli.output import DONE, say, say_json
from ui.parts.doctor import PART_WORDS, check_all, explain
from ui.parts.report import write_report


def kiosk(call: Namespace) -> int:
    if call.camera not in (None, "demo", "none"):
        try:
            check_source(call.camera)
        except DeviceError as error:
            raise BadInput(" ".join(explain(error))) from None
    from ui.app.launch import run

    return run(call.data, call.camera, call.size, call.phones)


def doctor(call: Namespace) -> int:
    findings = check_all(call.data)
    for finding in findings:
        if call.json:
            say_json(asdict(finding))
            continue
        say(f"{'ok' if finding.ok else 'MEND':<6}{_(PART_WORDS[finding.part])}: {finding.detail}")
        if finding.mend:
            say(f"{'':<6}{finding.mend}")
    if call.report:
        file = write_report(call.report, call.data, findings)
        if not call.json:
            say(_("The report is in {file}.", file=file))
    return DONE
