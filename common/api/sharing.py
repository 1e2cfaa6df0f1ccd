from rest_framework import serializers


class ShareSerializer(serializers.Serializer):
    url = serializers.URLField(help_text="The public page.")
    title = serializers.CharField()
    description = serializers.CharField()
    image_url = serializers.URLField(help_text="Its card: a PNG of 1200 by 630 pixels.")
    dialog_url = serializers.URLField(help_text="Opens Facebook's Share Dialog for the page.")
