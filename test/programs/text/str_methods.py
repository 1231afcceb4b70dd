"""str's methods count characters, whatever plane they are in, and lone surrogates stay apart."""


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


text = "a😀b\ud800\udc00😀 c"
print(len(text), ascii(list(text)), ascii(text[1:5]), ascii(text[::-2]), ascii(text[-3]))
print(text.find("😀", 2), text.rfind("😀", 0, 5), text.count("😀"), text.count(""), text.find("", 99))
print("\U00010000" in "\ud800\udc00", "\udc00" in "\U00010000", "\ud800" + "\udc00" == "\U00010000")
print(ascii(sorted(["\uffff", "😀", "\ud800", "z"])), ascii(text.replace("", "-", 3)))
print(ascii([text.split("😀"), text.rsplit(None, 1), text.partition("b"), text.strip("a😀c")]))
print(" a  b\x1cc ".split(None, 1), "a\r\nb\x85c\n".splitlines(), "a\r\nb".splitlines(True), "".split(","))
print(ascii(["😀".center(4, "*"), "ab".center(5, "😀"), "-7".zfill(4), "a\tbc\td".expandtabs(3)]))
print(ascii(["ΟΔΟΣ ΟΣΑ".lower(), "straße".upper(), "ǆx o'neil".title(), "ﬁX".capitalize(), "ẞ".casefold()]))
for sample in ["", "Ab", "ab1", "²", "½", "٣", " \x1f", "\u200b", "_x", "\U00031350", "\U0002ebf0"]:
    print(ascii(sample), [name for name in dir(str) if name[:2] == "is" and getattr(sample, name)()])
print(repr("it's"), repr("\"'\n\x7f\xa0é\u2028"), "abc".startswith(("x", "b"), 1), "abc".endswith("", 4))
print("hello".translate(str.maketrans("el", "ip", "o")), "ab".translate({97: "[A]"}))


class Tag(str):
    pass


print(type(Tag("x").strip()), type(Tag("x") + ""), Tag("x") == "x", {"x": 1}[Tag("x")], ",".join([Tag("a"), "b"]))
show(lambda: "a".index("b"))
show(lambda: "a".split(""))
show(lambda: "a".center(3, "xy"))
show(lambda: ",".join(["a", 1]))
show(lambda: "a".startswith(["a"]))
show(lambda: "a"[1])
show(lambda: text["0"])
show(lambda: "a" + 1)
show(lambda: "ab" * 2**62)

# Long texts and long needles take other paths than short ones.
for long in "ab c\n" * 99 + "d", "aé €\n" * 99 + "d":
    assert long[::-1] == "".join(reversed(long)) and long[300:2:-1] == "".join(long[i] for i in range(300, 2, -1))
    assert long.replace("a", "€") == "€".join(long.split("a")) and long.splitlines() == long.split("\n")
    for table in {97: 65}, {100: "[d]"}, {97: 8364, 32: None}:
        assert long.translate(table) == "".join(letter.translate(table) for letter in long)
    print(long.encode("cp1252").decode("cp1252") == long, long.encode().decode() == long)
haystack, needle = "a" * 900 + "b" + "a" * 900, "a" * 300 + "b" + "a" * 300
print(haystack.find(needle), haystack.rfind(needle), haystack.count("a" * 300), haystack.encode().rfind(needle.encode(), 9))
