"""Turn light markup into HTML, encipher it and compare versions: scanning and building strs."""

WORDS = "salt *wind* harbour `rope` <gull> tide & stone lantern north *quay* ferry".split()
ESCAPES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
ROT = str.maketrans("abcdefghijklmnopqrstuvwxyz", "nopqrstuvwxyzabcdefghijklm")


def document(n):
    lines = [" ".join(WORDS[(n + row * k) % len(WORDS)] for k in range(4 + row % 6)) for row in range(12)]
    return "\n".join(("# ", "- ", "", "")[row % 4] + line for row, line in enumerate(lines))


def inline(text):
    out, i = [], 0
    while i < len(text):
        character = text[i]
        if character in "*`":
            end = text.index(character, i + 1)
            out.append("<{0}>{1}</{0}>".format("em" if character == "*" else "code", text[i + 1 : end]))
            i = end
        else:
            out.append(ESCAPES.get(character, character))
        i += 1
    return "".join(out)


def render(text):
    html = ""
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("# "):
            html += f'<h1 id="s{number:03}">{inline(line[2:]).upper()}</h1>\n'
        elif line.startswith("- "):
            html += "<li>%s</li>\n" % inline(line.removeprefix("- "))
        else:
            html += "<p>" + inline(line).capitalize() + "</p>\n"
    return html


def distance(a, b):
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        current = [i]
        for j, y in enumerate(b, 1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def main(count):
    total = 0
    for n in range(count):
        html = render(document(n))
        total += html.translate(ROT).count("ra") + len(html.encode()) + distance(html[15:35], html[-20:])
    print(total)


main(4500)
