from django.urls import path

from answers.conversations.api import views

urlpatterns = [
    path("conversations/", views.ConversationsView.as_view(), name="conversations"),
    path("conversations/<int:pk>/", views.ConversationView.as_view(), name="conversation"),
    path("conversations/<int:pk>/turns/", views.TurnsView.as_view(), name="turns"),
    path("conversations/<int:pk>/zip/", views.ZipView.as_view(), name="conversation_zip"),
    path("saved-files/", views.FilesView.as_view(), name="saved_files"),
    path("saved-files/<int:pk>/", views.FileView.as_view(), name="saved_file"),
]
