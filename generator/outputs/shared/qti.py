"""A quiz as a QTI 1.2 package, in the shapes that Canvas's importer knows."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import unescape
from io import BytesIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

IMAGES = "%24IMS-CC-FILEBASE%24/images/"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_LONGEST_TITLE = 255
_RESPONSE = "response1"
_SETTINGS = {
    "quiz_type": "assignment",
    "available": "false",
    "allowed_attempts": "1",
    "hide_results": "until_after_last_attempt",  # even if the teacher allows more attempts
    "show_correct_answers": "true",
    "shuffle_answers": "false",
    "scoring_policy": "keep_highest",
}


@dataclass(frozen=True)
class Numerical:
    """Canvas gives full marks for every number that a question lists, so a slip is never one."""

    exact: Decimal
    margin: Decimal
    if_wrong: str


@dataclass(frozen=True)
class Option:
    words: str
    is_right: bool
    if_chosen: str


@dataclass(frozen=True)
class Question:
    """Its words, and those of its answer, are HTML. Without an answer it is an essay."""

    title: str
    text: str
    answer: Numerical | list[Option] | None
    solution: str


@dataclass(frozen=True)
class Group:
    """Each student gets one of its questions."""

    title: str
    points: Decimal
    questions: Sequence[Question]


def package(
    title: str, description: str, groups: Sequence[Group], images: Mapping[str, bytes]
) -> dict[str, bytes]:
    # Canvas merges an import into any quiz of the same name, which students may have taken.
    name = "quiz_" + _fingerprint(title, description, groups)
    title = title[:_LONGEST_TITLE]
    quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    pictures = {f"images/{file}": data for file, data in sorted(images.items())}
    trees = {
        "imsmanifest.xml": _manifest(name, quiz, settings, pictures),
        quiz: _assessment(name, title, groups),
        settings: _settings(name, title, description, groups),
    }
    return pictures | {path: _xml(tree) for path, tree in trees.items()}


def _fingerprint(title: str, description: str, groups: Sequence[Group]) -> str:
    """A question at a time, since a large class has a hundred megabytes of them."""
    found = hashlib.sha256(ascii((title, description)).encode())
    for group in groups:
        for part in (group.title, group.points, *group.questions):
            found.update(ascii(part).encode())
    return found.hexdigest()[:24]


def _xml(root: Element) -> bytes:
    written = BytesIO()
    written.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    ElementTree(root).write(written, "utf-8")
    return written.getvalue()


def _manifest(name: str, quiz: str, settings: str, pictures: Iterable[str]) -> Element:
    root = Element("manifest", xmlns=_MANIFEST, identifier=f"{name}_manifest")
    metadata = _add(root, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(root, "organizations")
    resources = _add(root, "resources")
    main = _add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    _add(main, "file", href=quiz)
    _add(main, "dependency", identifierref=f"{name}_0")
    others = {settings: _SETTINGS_TYPE} | dict.fromkeys(pictures, "webcontent")
    for number, (path, kind) in enumerate(others.items()):
        resource = _add(resources, "resource", identifier=f"{name}_{number}", type=kind, href=path)
        _add(resource, "file", href=path)
    return root


def _settings(name: str, title: str, description: str, groups: Sequence[Group]) -> Element:
    root = Element("quiz", xmlns=_CANVAS, identifier=name)
    total = sum((group.points for group in groups), Decimal())
    own = {"title": title, "description": description, "points_possible": plain(total)}
    for tag, value in (own | _SETTINGS).items():
        _add(root, tag, value)
    return root


def _assessment(name: str, title: str, groups: Sequence[Group]) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    assessment = _add(root, "assessment", ident=name, title=title)
    _metadata(assessment, cc_maxattempts=_SETTINGS["allowed_attempts"])
    whole = _add(assessment, "section", ident="root_section")
    for place, group in enumerate(groups, 1):
        ident, points = f"{name}_g{place}", plain(group.points)
        section = _add(whole, "section", ident=ident, title=group.title[:_LONGEST_TITLE])
        selection = _add(section, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", points)
        for number, question in enumerate(group.questions, 1):
            section.append(_item(f"{ident}_q{number}", question, points))
    return root


def _item(ident: str, question: Question, points: str) -> Element:
    item = Element("item", ident=ident, title=question.title[:_LONGEST_TITLE])
    metadata, shown = _add(item, "itemmetadata"), _add(item, "presentation")
    _html(shown, question.text)
    rules = _add(item, "resprocessing")
    _add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    _feedback(item, rules, "general_fb", question.solution)
    match question.answer:
        case Numerical() as number:
            kind = "numerical_question"
            _box(shown, fibtype="Decimal")
            _numerical(rules, number)
            _feedback(item, rules, "general_incorrect_fb", number.if_wrong)
        case list() as options:
            kind = "multiple_choice_question"
            _options(item, shown, rules, options)
        case None:
            kind = "essay_question"
            _box(shown)
            _add(_rule(rules, goes_on=False), "conditionvar/other")
    _metadata(metadata, question_type=kind, points_possible=points)
    return item


def _box(shown: Element, **kind: str) -> None:
    response = _add(shown, "response_str", ident=_RESPONSE, rcardinality="Single")
    _add(_add(response, "render_fib", **kind), "response_label", ident="answer1")


def _numerical(rules: Element, number: Numerical) -> None:
    either = _add(_scoring(rules), "or")
    _add(either, "varequal", plain(number.exact), respident=_RESPONSE)
    within = _add(either, "and")
    _add(within, "vargte", plain(number.exact - number.margin), respident=_RESPONSE)
    _add(within, "varlte", plain(number.exact + number.margin), respident=_RESPONSE)


def _options(item: Element, shown: Element, rules: Element, options: list[Option]) -> None:
    response = _add(shown, "response_lid", ident=_RESPONSE, rcardinality="Single")
    listed = _add(response, "render_choice")
    named = {str(number): option for number, option in enumerate(options, 1)}
    for ident, option in named.items():
        label = _add(listed, "response_label", ident=ident)
        if "<" in option.words:
            _html(label, option.words)
        else:  # from HTML, Canvas's reports would lose each & and quotation mark
            _add(label, "material/mattext", unescape(option.words), texttype="text/plain")
        _feedback(item, rules, f"{ident}_fb", option.if_chosen, chosen=ident)
    for ident, option in named.items():
        if option.is_right:
            _add(_scoring(rules), "varequal", ident, respident=_RESPONSE)


def _rule(rules: Element, *, goes_on: bool) -> Element:
    return SubElement(rules, "respcondition", {"continue": "Yes" if goes_on else "No"})


def _scoring(rules: Element) -> Element:
    """The condition of a new rule that gives full marks."""
    rule = _rule(rules, goes_on=False)
    condition = _add(rule, "conditionvar")
    _add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _feedback(item: Element, rules: Element, ident: str, html: str, chosen: str = "") -> None:
    if not html:
        return
    rule = _rule(rules, goes_on=True)
    if chosen:
        _add(rule, "conditionvar/varequal", chosen, respident=_RESPONSE)
    else:
        _add(rule, "conditionvar/other")
    _add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    # Canvas takes a lone paragraph for plain text, and then shows its entities as they are typed.
    _html(_add(_add(item, "itemfeedback", ident=ident), "flow_mat"), f'<div dir="ltr">{html}</div>')


def _metadata(parent: Element, **fields: str) -> None:
    metadata = _add(parent, "qtimetadata")
    for label, entry in fields.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)


def _html(parent: Element, html: str) -> None:
    _add(parent, "material/mattext", html, texttype="text/html")


def _add(parent: Element, path: str, text: str = "", /, **attributes: str) -> Element:
    """Elements one inside another, of which the last has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def plain(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"
