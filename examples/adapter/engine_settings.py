"""A library whose settings have another shape than MindSpore's: attributes, with names of their own."""


class BadSetting(Exception):
    pass


class Settings:
    def __init__(self):
        self.device = "cpu"
        self.eager = True

    def use_device(self, name):
        if name != "cpu":
            raise BadSetting(name)
        self.device = name
