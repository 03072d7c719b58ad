from django.urls import include, path

from roster.people.views import account, forgotten, joining, league, members, site

of_a_league = [
    path("", league.people, name="people"),
    path("<int:pk>/role/", members.change_role, name="change-role"),
    path("<int:pk>/remove/", members.remove, name="remove-member"),
    path("invites/<int:pk>/qr.svg", league.invite_qr, name="invite-qr"),
    path("invites/<int:pk>/revoke/", league.revoke_invite, name="revoke-invite"),
]

urlpatterns = [
    path("leagues/<slug:slug>/people/", include(of_a_league)),
    path("join/<str:token>/", joining.join, name="join"),
    path("join/<str:token>/sign-in/", joining.join, {"has_account": True}, name="sign-in-to-join"),
    path("sign-up/", joining.sign_up, name="sign-up"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/delete/", account.delete_account, name="delete-account"),
    path("account/leave/<int:pk>/", members.leave, name="leave-league"),
    path("reset/", forgotten.forgotten, name="forgotten-password"),
    path("reset/<uidb64>/<token>/", forgotten.ResetPassword.as_view(), name="reset-password"),
    path("site/leagues/", site.leagues, name="site-leagues"),
    path("site/leagues/<int:pk>/adopt/", site.adopt, name="adopt-league"),
    path("site/sign-up/", site.set_sign_up, name="set-sign-up"),
    path("site/accounts/<int:pk>/reset-link/", site.reset_link, name="reset-link"),
    path("site/hand-over/", site.hand_over, name="hand-over-site"),
]
