"""Codecs, their error handlers, and the Unicode database."""

import codecs
import unicodedata


def show(action, *args):
    try:
        print(ascii(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for encoding in "utf-8 utf-8-sig utf-16 utf-32-be utf-7 unicode_escape raw_unicode_escape gb18030".split():
    data = "a+é€😀\n".encode(encoding)
    decoder = codecs.getincrementaldecoder(encoding)()
    print(encoding, data, ascii([decoder.decode(bytes([byte])) for byte in data]))

for errors in "strict ignore replace backslashreplace xmlcharrefreplace namereplace surrogateescape surrogatepass".split():
    show("a€😀b".encode, "latin-1", errors)
    show("😀\udc80".encode, "utf-8", errors)
    show(b"a\xed\xb2\x80\xf0\x9f".decode, "utf-8", errors)

codecs.register_error("test.brackets", lambda error: (f"[{error.start}:{error.end}]", error.end))
show("aŁŁb".encode, "cp1252", "test.brackets")
show(b"\x00\xd8a\x00b".decode, "utf-16-le", "test.brackets")
show("日本語〜".encode, "shift_jis")
show(b"\xc7\xd1\xb1".decode, "euc_kr")
show("bücher.example".encode, "idna")
show("a".encode, "no-such-encoding")
show("a".encode, "hex")
show(b"\\x4".decode, "unicode_escape")

print(unicodedata.unidata_version, ascii(unicodedata.lookup("latin small letter sharp s")))
for character in "é½٣한漢\u0301\U0002ebf0":
    print(unicodedata.name(character, "?"), unicodedata.category(character), unicodedata.numeric(character, None),
          unicodedata.east_asian_width(character), unicodedata.combining(character), unicodedata.decomposition(character))
print(ascii([unicodedata.normalize(form, "ﬁe\u0301\ud800한") for form in ("NFC", "NFD", "NFKC", "NFKD")]))
