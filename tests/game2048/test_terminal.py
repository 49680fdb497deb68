def test_a_wrong_key_asks_again_and_the_end_of_input_gives_the_score(cli):
    ran = cli("play", "2048", "--seed", 1, typed="x\n" + "l\nd\nr\nu\n" * 5)
    assert ran.status == 0
    assert "'x' is not a flick" in ran.out + ran.err
    assert int(ran.out.rpartition("Score ")[2].split()[0]) > 0
