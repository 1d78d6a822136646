def roll(page, command):
    page.get_by_test_id("command").fill(command)
    page.get_by_test_id("roll").tap()
