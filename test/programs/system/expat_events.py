"""Every event of pyexpat, and the places of its errors, whole and a byte at a time."""

from xml.parsers import expat

DOCUMENT = """<?xml version="1.0" standalone="no"?>\r
<!DOCTYPE a PUBLIC " p  q" "a.dtd" [
<!ELEMENT a (b,(c|d)*,e?)+> <!ELEMENT b (#PCDATA|a)*> <!ELEMENT c EMPTY>
<!ATTLIST b k NMTOKENS " u  v " z (m|1) #REQUIRED xmlns:d CDATA #FIXED "urn:d">
<!NOTATION gif PUBLIC "g"> <!ENTITY picture SYSTEM "n.gif" NDATA gif>
<!ENTITY word "é&#65;"> <!ENTITY part "<i t='&word;'>&word;</i>"> <!ENTITY far SYSTEM "far.xml">
<!ENTITY % late "<!ENTITY late 'L'>"> %late;
]><a xmlns="urn:a" xmlns:p="urn:p" p:x="1\t&lt;&#10;😀">one\r
two ]] &amp;<b z=" m "/>&part;&far;&late;&unseen;<![CDATA[<&]]]><!--c--><?go now?></a>
""".encode()

HANDLERS = """StartElement EndElement CharacterData ProcessingInstruction Comment StartNamespaceDecl EndNamespaceDecl
StartCdataSection EndCdataSection XmlDecl StartDoctypeDecl EndDoctypeDecl EntityDecl UnparsedEntityDecl ElementDecl
AttlistDecl NotationDecl SkippedEntity ExternalEntityRef NotStandalone""".split()


def events(names, separator=None, parameters=0, **settings):
    parser, seen = expat.ParserCreate(namespace_separator=separator), []
    parser.SetParamEntityParsing(parameters)
    for name, value in settings.items():
        setattr(parser, name, value)

    def record(name, *args):
        place = parser.CurrentLineNumber, parser.CurrentColumnNumber, parser.CurrentByteIndex
        # The context of an external entity is opaque.
        seen.append((name, *args[name == "ExternalEntityRef" :], *(place if name.endswith("Element") else ())))
        return 1

    for name in names:
        setattr(parser, name + "Handler", lambda *args, name=name: record(name, *args))
    parser.Parse(DOCUMENT, True)
    return seen


print(*events(HANDLERS, " "), sep="\n")
print(events(["CharacterData", "SkippedEntity"], parameters=2, buffer_text=True, buffer_size=6))
print(events(["StartElement"], "|", namespace_prefixes=True, ordered_attributes=True, specified_attributes=True))
print("".join(text for _, text in events(["Default"])).encode() == DOCUMENT)


def fault(pieces):
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.SetReparseDeferralEnabled(False)
    try:
        for piece in pieces:
            parser.Parse(piece)
        parser.Parse(b"", True)
    except (expat.error, ValueError) as error:
        return str(error)


for source in (
    b"<a>\r\n\xc3\xa9\xff</a>",
    b"<a>\xc3",
    b"<a k='\x01'/>",
    b"<a k='1' k='2'/>",
    b"<a xmlns:p='u' xmlns:q='u' p:k='1' q:k='2'/>",
    b"<a xmlns:p=''/>",
    b"<a:b:c/>",
    b"<a>x]]></a>",
    b"<a><!-- -- --></a>",
    b"<a><![CDATA[x",
    b" <?xml version='1.0'?><a/>",
    b"<?xml version='1.0' standalone='maybe'?><a/>",
    b"<?xml version='1.0' encoding='utf-16'?><a/>",
    b"<?xml version='1.0' encoding='gbk'?><a/>",
    b"<!DOCTYPE a [<!ELEMENT a (b,c|d)>]><a/>",
    b"<!DOCTYPE a PUBLIC '{' 's'><a/>",
    b"<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>",
    b"<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</a>",
    b"<!DOCTYPE a [<!ENTITY e SYSTEM 's'>]><a k='&e;'/>",
    "\ufeff<a>😀</b>".encode("utf-16-be"),
    b"\xef\xbb\xbf<a></b>",
):
    print(fault([source]), fault([source[i : i + 1] for i in range(len(source))]) == fault([source]))

parser, started = expat.ParserCreate(), []
parser.StartElementHandler = lambda name, _: started.append(name)
for piece in "<long", ">", "<next/>":
    parser.Parse(piece)
    print(parser.GetReparseDeferralEnabled(), started)
