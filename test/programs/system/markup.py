import io
import plistlib
import xml.dom.minidom
import xml.etree.ElementTree as ET
import xml.sax

DOCUMENT = """<?xml version="1.0" encoding="latin-1"?>\r
<!DOCTYPE a [<!ENTITY who "<i>caf\xe9</i>"><!ATTLIST b kind CDATA "plain">]>
<a xmlns="urn:a" xmlns:p='urn:p' p:x="1 &lt;&#10;\t2">t&amp;&#x1F600;<!-- c --><?go now?>
<b/>&who;<![CDATA[<raw>]]></a>""".encode("latin-1")

whole = ET.tostring(ET.fromstring(DOCUMENT), encoding="unicode")
parser = ET.XMLParser()
for byte in DOCUMENT:
    parser.feed(bytes([byte]))
print(whole, ET.tostring(parser.close(), encoding="unicode") == whole)
print(xml.dom.minidom.parseString(DOCUMENT).documentElement.toxml())
print(ET.parse(io.BytesIO("<é>ü</é>".encode("utf-16"))).getroot().text)
print(plistlib.loads(plistlib.dumps({"a": [1, 2.5, b"x", "<"]})))


class Printer(xml.sax.ContentHandler):
    def startElement(self, name, attributes):
        print(name, dict(attributes), self._locator.getLineNumber())


xml.sax.parseString("<a k='v'>\n<b/></a>", Printer())

for source in ("", "<a>", "<a", "<a></b>", "<a/><b/>", "<a>\n&x;</a>", "<a b=1/>", "<p:a/>", "<a>&#0;</a>", "<a>x & y</a>"):
    try:
        ET.fromstring(source)
    except ET.ParseError as error:
        print(error.code, error)
