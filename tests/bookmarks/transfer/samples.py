"""Small made-up files."""

HETREC = {
    "tags.dat": ["id|value", "1|política", "2|Web Design"],
    "bookmarks.dat": [
        "id|md5|title|url",
        "1||Educação|https://one.example/",
        "2||Two|https://two.example/",
    ],
    "user_contacts.dat": ["userID|contactID", "8|9", "9|8", "10|8"],
    "user_taggedbookmarks.dat": [
        "userID|bookmarkID|tagID|day|month|year|hour|minute|second",
        "8|1|1|9|11|2010|0|0|0",
        "8|1|2|8|11|2010|23|29|22",
        "8|2|",
        "9|1|1|2|1|2009|3|4|5",
    ],
}


def write_hetrec(folder):
    for name, lines in HETREC.items():
        (folder / name).write_bytes("\r\n".join(lines).replace("|", "\t").encode("latin-1"))
    return folder


def link(url, attributes="", title="T", note=""):
    return f'<DT><A HREF="{url}" {attributes}>{title}</A>\n' + (f"<DD>{note}\n" if note else "")


def netscape(*items):
    return f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{''.join(items)}</DL><p>\n"


def numbered_links(count, attributes='TAGS="x"'):
    return netscape(*(link(f"https://example.com/{n}", attributes) for n in range(count)))
