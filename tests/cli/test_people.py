"""A typed name is resolved once, against all the games that are searched."""

import shlex

import serving


def games(*pairs):
    return "".join(
        f'[White "{white}"]\n[Black "{black}"]\n[Round "{number}"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n'
        for number, (white, black) in enumerate(pairs)
    )


class People(serving.ServerTest):
    def setUp(self):
        super().setUp()
        club = games(("anna", "Oak, Ida"), ("Petrosian, Tigran V", "Kortschnoj, Viktor"))
        site = games(("annabel", "joanna7"), ("Oakley, Tom", "annabel"), ("Korchnoi,V", "Petrosian,TL"))
        for name, pgn in (("club", club), ("site", site)):
            self.output("import", "-", "--as", name, stdin=pgn.encode())

    def find(self, words):
        return self.output("find", *shlex.split(words), status=None)

    def test_a_name_in_one_collection_hides_its_parts_in_another(self):
        for option, expected in (("--player anna", 1), ("--black oak", 1), ("--white oak", 0)):
            self.assertEqual(self.find(f"'' {option} --count"), f"{expected}\n", option)
        self.assertEqual(self.find("'' --player anna --in site --count"), "2\n")
        self.assertEqual(self.find("'' --player anna --in site --whole-words --count"), "0\n")
        self.assertEqual(self.find("'' --player '*anna*' --count"), "3\n")
        self.assertEqual(self.find("'' --player Korchnoi --opponent Petrosian --count"), "2\n")

    def test_notes_name_who_was_found_and_who_was_not(self):
        self.assertIn("Korchnoi,V (1); Kortschnoj, Viktor (1)", self.find("'' --player Korchnoi"))
        self.assertIn("not searched: Petrosian,TL (1).", self.find("'' --player 'Tigran Petrosian'"))
        self.assertIn("'oakl' fits 1 name: Oakley, Tom (1).", self.find("'' --player oakl"))

    def test_the_server_lists_the_people_or_completes_the_name(self):
        self.start()

        def listed(query):
            return sorted(name["value"] for name in self.call("GET", "players?" + query)["players"])

        self.assertEqual(listed("q=oak"), ["Oak, Ida"])
        self.assertEqual(listed("q=oak&complete=true"), ["Oak, Ida", "Oakley, Tom"])
