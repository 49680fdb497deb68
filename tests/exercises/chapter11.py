from tests.exercises import Answers


def growing(condition):
    return f"""
def to_runs(keys):
    runs = []
    for key in keys:
        if runs and runs[-1][0] == key and {condition}:
            runs[-1] = (key, runs[-1][1] + 1)
        else:
            runs.append((key, 1))
    return runs
"""


def packing(half="n - 1", fill=" + [0]", byte="16 * a + b", kind="bytes"):
    return f"""
def to_bytes(runs):
    halves = [4 * KEYS.index(key) + {half} for key, n in runs]{fill}
    return {kind}({byte} for a, b in zip(halves[::2], halves[1::2]))
"""


def writing(byte="08b", fill='ljust(11, "1")', short=3):
    return f"""
def to_text(data):
    bits = ""
    for byte in data:
        bits += format(byte, "{byte}")
    text = ""
    for start in range(0, len(bits), 11):
        piece = bits[start : start + 11]
        if len(piece) > {short}:
            text += ALPHABET[int(piece.{fill}, 2)]
        else:
            text += str(int(piece.ljust(3, "1"), 2))
    return text
"""


def buffering(fill):
    return f"""
def to_text(data):
    text = bits = ""
    for byte in data:
        {fill}
        if len(bits) >= 11:
            text += ALPHABET[int(bits[:11], 2)]
            bits = bits[11:]
    if len(bits) > 3:
        text += ALPHABET[int(bits.ljust(11, "1"), 2)]
    elif bits:
        text += str(int(bits.ljust(3, "1"), 2))
    return text
"""


def claiming(claim):
    return f"""
def round_trip(codec, keys):
    back = codec.load(codec.save(keys))
    assert {claim}
"""


def pairing(formula):
    return f"""
def pair_numbers(data):
    values = np.frombuffer(data, dtype=np.uint8)
    first, second = values[0::2], values[1::2]
    return ({formula}).tolist()
"""


def reading(clean='"".join(text.split())', damaged='"0" in bits', at_least=8):
    return f"""
def from_text(text):
    bits = ""
    for character in {clean}:
        if character in "01234567":
            bits += format(int(character), "03b")
        else:
            bits += format(ALPHABET.index(character), "011b")
    result = []
    while len(bits) >= {at_least}:
        result.append(int(bits[:8], 2))
        bits = bits[8:]
    if {damaged}:
        raise ValueError("damaged")
    return bytes(result)
"""


def unpacking(halves="byte >> 4, byte & 15", length="half % 4 + 1", result="keys"):
    return f"""
def to_keys(data):
    keys = ""
    for byte in data:
        for half in [{halves}]:
            keys += KEYS[half // 4] * ({length})
    return {result}
"""


ANSWERS = {
    "hatetris.to_runs": Answers(
        good=[
            growing("runs[-1][1] < 4"),
            """
            def to_runs(keys):
                runs = []
                i = 0
                while i < len(keys):
                    n = 1
                    while n < 4 and i + n < len(keys) and keys[i + n] == keys[i]:
                        n += 1
                    runs.append((keys[i], n))
                    i += n
                return runs
            """,
            """
            def to_runs(keys):
                runs = []
                for key, same in groupby(keys):
                    count = len(list(same))
                    while count > 4:
                        runs.append((key, 4))
                        count -= 4
                    runs.append((key, count))
                return runs
            """,
        ],
        wrong=[
            (growing("True"), "at most 4"),
            (growing("runs[-1][1] <= 4"), "at most 4"),
            (growing("runs[-1][1] < 3"), "'DDDD'"),
            (
                """
                def to_runs(keys):
                    runs = []
                    for key, same in groupby(keys):
                        fours, rest = divmod(len(list(same)), 4)
                        runs += [(key, 4)] * fours + [(key, rest)]
                    return runs
                """,
                "length 0",
            ),
        ],
    ),
    "hatetris.to_bytes": Answers(
        good=[
            packing(),
            """
            def to_bytes(runs):
                bits = ""
                for key, n in runs:
                    bits += format(KEYS.index(key), "02b") + format(n - 1, "02b")
                if len(bits) % 8:
                    bits += "0000"
                result = []
                for start in range(0, len(bits), 8):
                    result.append(int(bits[start : start + 8], 2))
                return bytes(result)
            """,
        ],
        wrong=[
            (packing(half="n"), "length minus one"),
            (packing(fill=""), "An odd run"),
            (packing(byte="a + 16 * b"), "upper half"),
            (packing(kind="list"), "Return `bytes`"),
            (packing(fill="\n    runs.append(('L', 1))\n    halves.append(0)"), "changed"),
        ],
    ),
    "hatetris.to_text": Answers(
        good=[
            writing(),
            """
            def to_text(data):
                text = bits = ""
                for byte in data:
                    bits += format(byte, "08b")
                while len(bits) > 3:
                    text += ALPHABET[int(bits[:11].ljust(11, "1"), 2)]
                    bits = bits[11:]
                if bits:
                    text += str(int(bits.ljust(3, "1"), 2))
                return text
            """,
            """
            from textwrap import wrap

            def to_text(data):
                pieces = wrap("".join(f"{byte:08b}" for byte in data), 11)
                return "".join(
                    ALPHABET[int((p + "1" * 11)[:11], 2)] if p[3:] else str(int((p + "11")[:3], 2))
                    for p in pieces
                )
            """,
        ],
        wrong=[
            (writing(byte="b"), "each byte 8 bits"),
            (writing(fill='ljust(11, "0")'), "filling ones"),
            (writing(fill='rjust(11, "1")'), "on the right"),
            (buffering("bits += format(byte, '08b')"), "Finish collecting"),
            (buffering("bits = bits + format(byte, '08b')"), "Finish collecting"),
            (writing(short=0), "written as a digit"),
            ("from gamelib.hatetris.replay.bases import to_base2048 as to_text", "hands the work"),
        ],
    ),
    "hatetris.comes_back": Answers(
        good=["comes_back = 'rrrl'", "comes_back = ['R', 'R', 'R', 'L']"],
        wrong=[
            ("comes_back = 'RRR'", "other half"),
            ("comes_back = 'RRRR'", "number 0"),
            ("comes_back = 'RRR0'", "as a run"),
            ("comes_back = 'LRRR'", "two halves"),
        ],
    ),
    "hatetris.round_trip": Answers(
        good=[
            claiming('back == keys + "L" * (len(my_to_runs(keys)) % 2)'),
            """
            def round_trip(codec, keys):
                back = codec.load(codec.save(keys))
                if len(my_to_runs(keys)) % 2 == 0:
                    assert back == keys
                else:
                    assert back[:-1] == keys
                    assert back[-1] == "L"
            """,
        ],
        wrong=[
            (claiming("back == keys"), "On code that is correct"),
            (claiming('back == keys + "L" * (len(keys) % 2)'), "round_trip(codec, 'LL')"),
            (
                "from gamelib.hatetris import decode, encode\n"
                "load = lambda text: ''.join(decode(text, 'base2048'))"
                + claiming("back == load(encode(keys))"),
                "second codec",
            ),
            (claiming("back.startswith(keys)"), "which key the padding is"),
            (claiming('back.rstrip("L") == keys.rstrip("L")'), "how long the padding is"),
            (claiming('back in (keys, keys + "L")'), "when there is padding"),
        ],
    ),
    "hatetris.pair_numbers": Answers(
        good=[
            pairing("first + (second.astype(np.int64) << 8)"),
            "def pair_numbers(data):\n    return np.frombuffer(data, dtype='<u2').tolist()",
        ],
        wrong=[
            (pairing("(first + (second << 8)).astype(int)"), "Widen before you shift"),
            (pairing("first + (second << 8)").replace("uint8", "int64"), "Widen it afterwards"),
            (pairing("first + second * 256"), "does not fit in a `uint8`"),
            (pairing("first + (second.astype(np.int16) << 8)"), "`int16` overflows"),
            (pairing("second + (first.astype(int) << 8)"), "upper half"),
        ],
    ),
    "hatetris.from_text": Answers(
        good=[
            reading(),
            """
            def from_text(text):
                bits = "".join(
                    f"{int(c):03b}" if c in "01234567" else f"{ALPHABET.index(c):011b}"
                    for c in text
                    if not c.isspace()
                )
                count, spare = divmod(len(bits), 8)
                if not bits.endswith("1" * spare):
                    raise ValueError("cut short")
                return bytes(int(bits[8 * n : 8 * n + 8], 2) for n in range(count))
            """,
        ],
        wrong=[
            (reading(clean="text.strip()"), "can be anywhere"),
            (reading(clean='text.replace(" ", "").replace("\\n", "")'), "of any kind"),
            (reading(damaged="False"), "must raise"),
            (reading(damaged='"1" not in bits'), "no bits at all"),
            (
                reading().replace('character in "01234567"', "character.isdigit()"),
                "Only `0` to `7`",
            ),
            (reading(at_least=1), "make no byte"),
        ],
    ),
    "hatetris.to_keys": Answers(
        good=[
            unpacking(),
            """
            def to_keys(data):
                keys = ""
                for byte in data:
                    bits = format(byte, "08b")
                    for start in [0, 4]:
                        key = KEYS[int(bits[start : start + 2], 2)]
                        keys += key * (int(bits[start + 2 : start + 4], 2) + 1)
                return keys
            """,
        ],
        wrong=[
            (unpacking(halves="byte & 15, byte >> 4"), "upper half"),
            (unpacking(length="half % 4"), "length minus one"),
            (unpacking(result='keys.removesuffix("L")'), "Leave the padding in"),
            (unpacking(length="half % 4 + 1 if half else 0"), "branches"),
        ],
    ),
}
