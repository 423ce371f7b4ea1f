"""A club's server on loopback, and callers for its tables."""

from sixgun.hosting.club import Club, ClubSettings
from sixgun.hosting.club_folder import ClubFolder
from sixgun.hosting.limits import Quota
from sixgun.web.server import Server
from tests.web.hosting import Host

PASSWORD = "high noon"


class ClubHost(Host):
    def __init__(self, data, password=PASSWORD, tables=10, campaigns=20, megabytes=100, **more):
        self.data = data
        self.settings = ClubSettings(password, tables, Quota(campaigns, megabytes))
        super().__init__(None, **more)

    def make_server(self, listeners, executors):
        self.club = Club(
            ClubFolder(self.data), self.settings, executors, lambda: [listeners.address]
        )
        return Server(self.club, listeners, executors)

    def start_table(self, password=PASSWORD, **more):
        return self.http.post("/api/tables", json={"password": password}, **more)

    def new_table(self):
        return ClubTable(self, self.start_table().json()["referee_link"].partition("#")[2])


class ClubTable(Host):
    """It is called as the one table of `sixgun serve` is."""

    def __init__(self, host, token):
        self.host, self.name = host, token.partition(".")[0]
        self.folder = host.data / f"table-{self.name}"

    http = property(lambda self: self.host.http)
    port = property(lambda self: self.host.port)
    url = property(lambda self: self.host.url)
    table = property(lambda self: self.host.club.named(self.name))
