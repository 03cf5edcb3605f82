from django.urls import path, re_path

from . import account_pages, admin_erase, api, privacy, record_pages

urlpatterns = [
    path("account/", account_pages.account, name="account"),
    path("account/sign-in/", account_pages.sign_in, name="sign_in"),
    path("account/sign-up/", account_pages.sign_up, name="sign_up"),
    path("account/sign-out/", account_pages.sign_out, name="sign_out"),
    path("account/sign-out/confirm/", account_pages.confirm_sign_out, name="confirm_sign_out"),
    path("account/password/", account_pages.password, name="password"),
    path("account/erase/", account_pages.erase, name="erase"),
    # The log formatter and the proxy's configuration both hide what follows /account/link/.
    re_path(r"^account/link/(?P<secret>[^/]+)/?$", account_pages.sign_in_link, name="sign_in_link"),
    # The admin's own two pages would leave sockets open and count no tries at the password.
    path("admin/logout/", account_pages.sign_out),
    path("admin/password_change/", account_pages.password),
    path("admin/erase/", admin_erase.find, name="find_player"),
    path("admin/erase/<int:pk>/", admin_erase.erase, name="erase_player"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("profile/", record_pages.profile, name="profile"),
    path("api/guests/", api.GuestsView.as_view()),
    path("api/me/", api.ProfileView.as_view()),
    path("api/me/nickname/", api.NicknameView.as_view()),
    path("api/me/games/", api.PastGamesView.as_view()),
]
