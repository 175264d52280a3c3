"""What a scene and its tasks declare: parameters, content, answers, programs and shortcuts."""
